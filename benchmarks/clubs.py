"""What a club costs to open, alone and in a rush, and what clubs add to finishing a daily.

One real site, through its socket and JSON. Every member has played every day of two weeks, and then
once a week for a year in which nobody looks at the club.
"""

import argparse
import asyncio
import random
import secrets
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime, timedelta

from game import app
from game.analysis.pool import SolverPool
from game.engine.rules import DAILY_RULES
from game.features.clubs import store
from game.features.clubs.model import MOST_CLUBS, club_id
from game.players.services import Services
from game.store.client import RedisClient
from tests.features.daily.playing import Regular
from tests.support.client import Player, playable
from tests.support.in_process import Clock, new_caller
from tests.support.site import Site

SIZES = (10, 30, 100)
FIRST_MONDAY = datetime(2032, 3, 1, 12, tzinfo=UTC)
DAYS = 14
GAP_WEEKS = 52
DAILY_TABS_EACH = 10

Timings = dict[str, list[float]]


async def play(site: Site, code: str, moments: Sequence[datetime]) -> None:
    """Each member plays both dailies at each moment, through the use cases in this process."""
    clock, redis = Clock(FIRST_MONDAY), RedisClient([site.redis_url])
    services = Services(
        clock=clock,
        random=random.Random(1),
        redis=redis,
        solver=SolverPool(processes=1),
        listeners=app.LISTENERS,
        rate_limits=False,
    )
    club = await store.load(redis, club_id(code))
    assert club
    members = [Regular(new_caller(services, player)) for player in club.players]
    for moment in moments:
        clock.set(moment)
        for rules in DAILY_RULES:
            await asyncio.gather(*(member.open(rules=rules) for member in members))
            await asyncio.gather(*(member.lose() for member in members))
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
    if len(placed) != 2 * size:
        raise SystemExit(f"Results are missing from the club of {size}: {len(placed)} rows")
    return len(socket.frames[-1].encode())


def rush(site: Site, what: str, players: Sequence[Player], kind: str, **fields: str) -> None:
    """All send one command at once, while a stranger keeps asking for a board."""
    worker = site.workers()[0]
    waits: list[float] = []
    with ExitStack() as stack, ThreadPoolExecutor(1) as thread:
        stranger, *sockets = [
            stack.enter_context(each.socket()) for each in (Player(site), *players)
        ]
        stranger.do("open")
        before = sum(worker.cpu_times()[:2])
        replies = thread.submit(
            lambda: [
                each.reply(asked)
                for each, asked in [(each, each.send(kind, **fields)) for each in sockets]
            ]
        )
        while not (waits and replies.done()):
            started = time.perf_counter()
            stranger.do("open")
            waits.append(time.perf_counter() - started)
            time.sleep(0.05)
        seconds = sum(worker.cpu_times()[:2]) - before
    if refused := [reply for reply in replies.result() if reply["type"] == "error"]:
        raise SystemExit(f"{len(refused)} were refused: {refused[0]}")
    print(f"  {what:<38}{seconds:>6.2f}{1000 * seconds / len(players):>9.1f}{max(waits):>18.2f}")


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
        members = [Player(site) for _ in range(max(SIZES))]
        reader = members[0]
        with reader.socket() as socket:
            codes = {size: socket.do("club", name=f"Club of {size}")["club"] for size in SIZES}
        largest = codes[max(SIZES)]
        for size, code in codes.items():
            for member in members[1:size]:
                with member.socket() as socket:
                    socket.do("join_club", club=code)
        asyncio.run(play(site, largest, [FIRST_MONDAY + timedelta(days=n) for n in range(DAYS)]))
        site.set_time(FIRST_MONDAY + timedelta(days=DAYS - 1))
        for _ in range(samples):
            frames = {size: open_club(reader, size, code, timings) for size, code in codes.items()}
        for _ in range(samples):
            for clubs in (0, MOST_CLUBS):
                finish(site, clubs, timings)
        print(f"{'All at once':<39}CPU, s  ms each  A stranger waits, s")
        for size, code in codes.items():
            rush(site, f"{size} members open their club", members[:size], "watch_club", club=code)
        for tabs in (members, members * DAILY_TABS_EACH):
            rush(site, f"{len(tabs):,} with results open the daily", tabs, "watch")
        gap = [FIRST_MONDAY + timedelta(days=DAYS, weeks=n) for n in range(GAP_WEEKS + 1)]
        asyncio.run(play(site, largest, gap[:-1]))
        site.set_time(gap[-1])
        rush(site, "10 open the largest after a year", members[:10], "watch_club", club=largest)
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
