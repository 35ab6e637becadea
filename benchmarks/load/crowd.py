"""Many open games in one process: their memory, and the latency of moves among them."""

import asyncio
import gc
import itertools
import random
import time
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

import psutil

from benchmarks.load.bots import Bot, cpu_seconds, dismiss, gather_bots
from benchmarks.load.watchers import Watchers
from benchmarks.players.replay import require
from tests.support.site import Site

SideShow = Callable[[], Awaitable[None]]

# Half of all moves go to this many players, so that games also finish and are dealt.
KEEN_PLAYERS = 250
HINT_ASKERS = 3
DAILY_FINISHES_A_SECOND = 2
WATCHED_RUNS = ("watching", "both")
RUNS = ("alone", "hints", *WATCHED_RUNS)


def _percentiles(seconds: list[float]) -> str:
    seconds.sort()
    figures = (seconds[round(share * (len(seconds) - 1))] * 1000 for share in (0.5, 0.99, 1))
    return "".join(f"{figure:7.{0 if figure >= 100 else 1}f}" for figure in figures)


class Crowd:
    def __init__(self, site: Site, rate: int, seconds: int, generator: random.Random) -> None:
        self.site, self.rate, self.seconds, self.generator = site, rate, seconds, generator
        self.worker = site.workers()[0]
        self.bots: list[Bot] = []
        self.hints = 0
        self.watchers = Watchers()

    async def measure(self, games: int, watching: int, runs: Sequence[str]) -> None:
        url, generator = self.site.url, self.generator
        askers = await gather_bots(url, HINT_ASKERS, generator)
        # These also wait until the solver has loaded and the day's deals are ready.
        await askers[0].ask_for_hint()
        count = DAILY_FINISHES_A_SECOND * self.seconds
        finishers = await gather_bots(url, 2 * count, generator, "daily")

        empty = self.worker.memory_info().rss
        self.bots = await gather_bots(url, games, generator)
        each = (self.worker.memory_info().rss - empty) / games
        print(f"Memory: {empty / 1e6:.0f} MB, and {each / 1e3:.1f} KB an open game")
        watchers = self.bots[-watching:]
        await self.watchers.give_results(self.site.redis_url, watchers, generator)
        hints = [partial(self._keep_asking, bot) for bot in askers]
        side_shows: dict[str, list[SideShow]] = {
            "alone": [],
            "hints": [*hints],
            "watching": [partial(self._finish, finishers[:count])],
            "both": [*hints, partial(self._finish, finishers[count:])],
        }
        print(f"{games:,} open games, {self.rate:,} moves a second for {self.seconds} s")
        print(f"  {'ms':<10}{'p50':>7}{'p99':>7}{'max':>7}   CPU: web, Redis, generator")
        for name in filter(runs.__contains__, RUNS):
            if name in WATCHED_RUNS and not self.watchers.pushes:
                await self.watchers.start(watchers)
            await self._run(name, side_shows[name])
            if lags := self.watchers.take_lags():
                print(f"  {'':<10}{_percentiles(lags)}   from a result to {watching:,} own ranks")
        print(f"  {self.hints:,} hints, {self.watchers.pushes:,} leaderboard pushes")
        # Proportional sizes, since the solver's two processes share most of their pages.
        solvers = sum(each.memory_full_info().pss for each in self.worker.children(recursive=True))
        full = self.worker.memory_info().rss
        print(f"Memory at the end: {full / 1e6:.0f} MB, and {solvers / 1e6:.0f} MB for the solver")
        require(sum(not bot.connection.is_open for bot in self.bots), 0, "Sockets lost")
        if self.watchers.pushes:
            await self.watchers.check_ranks()
        dismiss(self.bots + askers + finishers)

    async def _run(self, label: str, side_shows: Sequence[SideShow]) -> None:
        processes = [self.worker, self.site.redis_process() or self.worker, psutil.Process()]
        # The generator's own collections would count against the server.
        gc.collect()
        gc.disable()
        before, started = list(map(cpu_seconds, processes)), time.perf_counter()
        self._ends_at = started + self.seconds
        waits, *_ = await asyncio.gather(self._make_moves(), *(show() for show in side_shows))
        elapsed = time.perf_counter() - started
        gc.enable()
        assert waits is not None
        shares = ((cpu_seconds(p) - b) / elapsed for p, b in zip(processes, before, strict=True))
        cpu = ", ".join(f"{share:.0%}" for share in shares)
        print(f"  {label:<10}{_percentiles(waits)}   {cpu}", flush=True)

    async def _make_moves(self) -> list[float]:
        """Moves keep to a timetable, and are timed from it, so that a stall hides nothing."""
        waits: list[float] = []
        keen = min(KEEN_PLAYERS, len(self.bots) // 2)
        groups = itertools.cycle(self.bots[:keen]), itertools.cycle(self.bots[keen:])

        async def timed(bot: Bot, due: float) -> None:
            await bot.move()
            waits.append(time.perf_counter() - due)

        started = time.perf_counter()
        async with asyncio.TaskGroup() as moves:
            for number in range(self.rate * self.seconds):
                due = started + number / self.rate
                while (early := due - time.perf_counter()) > 0:  # noqa: ASYNC110
                    await asyncio.sleep(max(early, 0.001))
                moves.create_task(timed(next(groups[number % 2]), due))
        return waits

    async def _keep_asking(self, bot: Bot) -> None:
        """A hint before every move, with no pause: the solver is never idle."""
        while time.perf_counter() < self._ends_at:
            if bot.replay.is_over:
                await bot.deal()
            await bot.ask_for_hint()
            self.hints += 1
            await bot.move()

    async def _finish(self, finishers: list[Bot]) -> None:
        """Keep the leaderboards changing, so that every watcher is owed a push every second."""

        async def finish(bot: Bot) -> None:
            await bot.finish()
            self.watchers.note_result(bot.replay.rules)

        async with asyncio.TaskGroup() as games:
            for bot in finishers:
                games.create_task(finish(bot))
                await asyncio.sleep(1 / DAILY_FINISHES_A_SECOND)
