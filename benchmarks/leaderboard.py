"""What recording a result and loading the daily page cost, with 1,000 and 1,000,000 results.

Two real sites, alike but for their boards, are measured in turns through their socket and JSON.
"""

import argparse
import random
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime

from redis import Redis

from game.features.daily.leaderboards import BOARDS, SCORE_BAND, pack
from game.features.daily.store import day_key
from game.model.result import Result
from tests.support.client import Player, playable
from tests.support.site import Site

FEW = 1_000
BATCH = 10_000
RULES = "relaxed"

Timings = dict[tuple[str, int], list[float]]


def fill(site: Site, day: date, size: int) -> None:
    """Write made-up results straight to Redis, as `size` finishes would have left them."""
    generator, tally = random.Random(size), Counter[str]()
    with Redis.from_url(site.redis_url, socket_timeout=None) as redis:
        for first in range(0, size, BATCH):
            rows = {}
            for _ in range(min(BATCH, size - first)):
                left = max(0, generator.randint(-8, 20))
                score = generator.randrange(400, 1200, 5) - 10 * left
                time_ms = generator.randrange(20_000, 900_000)
                rows[generator.randbytes(16).hex()] = pack(Result(left, score, time_ms))
                tally[f"{left} {0 if left else score - score % SCORE_BAND}"] += 1
            for board in BOARDS:
                redis.zadd(day_key(day, RULES, board), rows)
        for board in BOARDS:
            for outcome, count in tally.items():
                redis.hincrby(day_key(day, RULES, "tally"), f"{board} {outcome}", count)
        used = sum(redis.memory_usage(day_key(day, RULES, board)) or 0 for board in BOARDS)
        print(f"{size:>9,} results on both boards: {used / size:.0f} bytes a player")
        while redis.info("persistence")["aof_rewrite_in_progress"]:
            time.sleep(0.5)


def play_one(site: Site, day: date, size: int, timings: Timings) -> None:
    @contextmanager
    def timed(what: str) -> Iterator[None]:
        started = time.perf_counter()
        yield
        timings[what, size].append(time.perf_counter() - started)

    player = Player(site)
    with player.socket() as socket:
        board = socket.do("daily", rules=RULES, date=str(day))
        while board["status"] == "playing":
            started = time.perf_counter()
            board = socket.move(next(iter(playable(board)), "draw"))
        timings["the finishing move, posted", size].append(time.perf_counter() - started)
        with timed("the page's standings, by socket"):
            standing = socket.do("watch", date=str(day))["deals"][RULES]
    with timed("one standing, as JSON"):
        player.json(f"/api/daily/{day}/{RULES}/")
    if not (standing["players"] > size and standing["you"]["clean"]):
        raise SystemExit(f"The result is not on the board: {standing}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--results", type=int, default=1_000_000, help=f"more than {FEW}")
    parser.add_argument("--players", type=int, default=100)
    options = parser.parse_args()
    sizes, players = (FEW, options.results), options.players
    day = datetime.now(UTC).date()
    timings: Timings = defaultdict(list)
    with Site() as small, Site() as large:
        sites = dict(zip(sizes, (small, large), strict=True))
        for size, site in sites.items():
            fill(site, day, size)
        for _ in range(players):
            for size, site in sites.items():
                play_one(site, day, size, timings)
    print(f"Median milliseconds over {players} players{sizes[0]:>11,}{sizes[1]:>11,}   ratio")
    for what in dict.fromkeys(what for what, _ in timings):
        few, many = (1000 * statistics.median(timings[what, size]) for size in sizes)
        print(f"  {what:<34}{few:>11.2f}{many:>11.2f}{many / few:>8.2f}")


if __name__ == "__main__":
    main()
