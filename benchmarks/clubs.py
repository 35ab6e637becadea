"""What a club's page costs at 10 and 100 members, and what clubs add to finishing a daily.

One real site, through its socket and JSON. Every member has played every day of two weeks.
"""

import argparse
import asyncio
import random
import secrets
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

from game import app
from game.analysis.pool import SolverPool
from game.engine.rules import DAILY_RULES
from game.features.clubs import membership
from game.features.clubs.model import MOST_CLUBS
from game.players.services import Services
from game.store.client import RedisClient
from tests.features.daily.playing import Regular
from tests.support.client import Player, playable
from tests.support.in_process import Clock, new_caller
from tests.support.site import Site

SIZES = (10, 100)
FIRST_MONDAY = datetime(2032, 3, 1, 12, tzinfo=UTC)
DAYS = 14

Timings = dict[str, list[float]]


async def fill(site: Site, codes: dict[int, str]) -> None:
    """Adds the other members through the use cases, in this process."""
    clock, redis = Clock(FIRST_MONDAY), RedisClient([site.redis_url])
    services = Services(
        clock=clock,
        random=random.Random(1),
        redis=redis,
        solver=SolverPool(processes=1),
        listeners=app.LISTENERS,
        rate_limits=False,
    )
    members = [Regular(new_caller(services)) for _ in range(max(SIZES) - 1)]
    for size, code in codes.items():
        for member in members[: size - 1]:
            await membership.join(member.caller, code, UTC)
    for _ in range(DAYS):
        for rules in DAILY_RULES:
            await asyncio.gather(*(member.open(rules=rules) for member in members))
            await asyncio.gather(*(member.lose() for member in members))
        clock.advance(timedelta(days=1))
    await redis.close()


@contextmanager
def timed(timings: Timings, what: str) -> Iterator[None]:
    started = time.perf_counter()
    yield
    timings[what].append(time.perf_counter() - started)


def open_club(reader: Player, size: int, code: str, timings: Timings) -> int:
    """Returns the bytes of the frame."""
    with timed(timings, f"{size} members: the HTML"):
        reader.get(f"/club/{code}/")
    with reader.socket() as socket, timed(timings, f"{size} members: the tables, by socket"):
        frame = socket.do("watch_club", club=code)
    with timed(timings, f"{size} members: the week, as JSON"):
        reader.json(f"/api/club/{code}/")
    # A row's second item is its place.
    placed = [row for week in frame["weeks"] for row in week["tables"]["classic"] if row[1]]
    if len(placed) != 2 * (size - 1):
        raise SystemExit(f"Results are missing from the club of {size}: {len(placed)} rows")
    return len(socket.frames[-1].encode())


def finish(site: Site, clubs: int, timings: Timings) -> None:
    player = Player(site)
    with player.socket() as socket:
        for _ in range(clubs):
            socket.do("club", name=secrets.token_hex(4))
    # A new socket, as on a board: the first one was following the clubs.
    with player.socket() as socket:
        board = socket.do("daily", rules="classic")
        while board["status"] == "playing":
            started = time.perf_counter()
            board = socket.move(next(iter(playable(board)), "draw"))
        timings[f"A finish in {clubs} clubs"].append(time.perf_counter() - started)
    if [club["played"] for club in player.json("/api/clubs/")["clubs"]] != [1] * clubs:
        raise SystemExit("The result is not in the player's clubs")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samples", type=int, default=50)
    samples = parser.parse_args().samples
    timings: Timings = defaultdict(list)
    site = Site(clock=True)
    site.set_time(FIRST_MONDAY)
    with site:
        reader = Player(site)
        with reader.socket() as socket:
            codes = {size: socket.do("club", name=f"Club of {size}")["club"] for size in SIZES}
        asyncio.run(fill(site, codes))
        site.set_time(FIRST_MONDAY + timedelta(days=DAYS - 1))
        for _ in range(samples):
            frames = {size: open_club(reader, size, code, timings) for size, code in codes.items()}
        for _ in range(samples):
            for clubs in (0, MOST_CLUBS):
                finish(site, clubs, timings)
    for size, frame_bytes in frames.items():
        print(f"{size} members: a frame of {frame_bytes / 1000:.1f} KB")
    medians = {what: 1000 * statistics.median(each) for what, each in timings.items()}
    print(f"Median milliseconds over {samples} samples")
    for what, milliseconds in medians.items():
        print(f"  {what:<38}{milliseconds:>8.2f}")
    ratio = medians[f"A finish in {MOST_CLUBS} clubs"] / medians["A finish in 0 clubs"]
    print(f"A finish in {MOST_CLUBS} clubs takes {ratio:.2f} times as long (target: at most 2)")


if __name__ == "__main__":
    main()
