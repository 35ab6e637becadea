"""Many open games in one process: their memory, and the latency of moves among them."""

import asyncio
import gc
import itertools
import random
import time
from collections.abc import Awaitable, Callable, Sequence

import psutil

from benchmarks.load.bots import Bot, cpu_seconds, dismiss, gather_bots
from benchmarks.players.connection import command
from benchmarks.players.replay import require
from tests.support.site import Site

SideShow = Callable[[], Awaitable[None]]

# Half of all moves go to one player in this many, so that games also finish and are dealt.
KEEN_ONE_IN = 40
HINT_ASKERS = 3
WATCHERS_ONE_IN = 5
DAILY_FINISHES_A_SECOND = 2


class Crowd:
    def __init__(self, site: Site, rate: int, seconds: int, generator: random.Random) -> None:
        self.site, self.rate, self.seconds, self.generator = site, rate, seconds, generator
        self.worker = site.workers()[0]
        self.bots: list[Bot] = []
        self.hints = 0

    async def measure(self, games: int) -> None:
        askers = await gather_bots(self.site.url, HINT_ASKERS, self.generator)
        # These also wait until the solver has loaded and the day's deals are ready.
        await askers[0].ask_for_hint()
        count = DAILY_FINISHES_A_SECOND * self.seconds
        finishers = await gather_bots(self.site.url, 2 * count, self.generator, "daily")

        empty = self.worker.memory_info().rss
        self.bots = await gather_bots(self.site.url, games, self.generator)
        hints = [lambda bot=bot: self._keep_asking(bot) for bot in askers]
        print(f"{games:,} open games, {self.rate:,} moves a second for {self.seconds} s (ms)")
        print(f"  {'':<24}{'p50':>7}{'p99':>7}{'max':>7}   CPU: web, Redis, generator")
        await self._run("moves alone")
        full = self.worker.memory_info().rss
        await self._run("with hints", hints)
        watchers = self.bots[-(games // WATCHERS_ONE_IN) :]
        await self._start_watching(watchers)
        await self._run(
            f"with {len(watchers):,} watching", [lambda: self._finish(finishers[:count])]
        )
        await self._run("with both", [*hints, lambda: self._finish(finishers[count:])])

        pushes = sum(bot.connection.pushes["standings"] for bot in watchers)
        lost = sum(not bot.connection.is_open for bot in self.bots)
        require(lost, 0, "Sockets lost")
        print(f"  {self.hints:,} hints, {pushes:,} leaderboard pushes, no error, no socket lost")
        print(
            f"Memory: {empty / 1e6:.0f} MB, and {(full - empty) / games / 1e3:.1f} KB an open game"
        )
        # Proportional sizes, since the solver's two processes share most of their pages.
        solvers = sum(each.memory_full_info().pss for each in self.worker.children(recursive=True))
        print(f"  beside it, the solver's processes have {solvers / 1e6:.0f} MB")
        dismiss(self.bots + askers + finishers)

    async def _run(self, label: str, side_shows: Sequence[SideShow] = ()) -> None:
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
        waits.sort()
        figures = (waits[round(share * (len(waits) - 1))] * 1000 for share in (0.5, 0.99, 1))
        shares = ((cpu_seconds(p) - b) / elapsed for p, b in zip(processes, before, strict=True))
        print(
            f"  {label:<24}{''.join(f'{figure:7.1f}' for figure in figures)}"
            f"   {', '.join(f'{share:.0%}' for share in shares)}",
            flush=True,
        )

    async def _make_moves(self) -> list[float]:
        """Moves keep to a timetable, and are timed from it, so that a stall hides nothing."""
        waits: list[float] = []
        keen = max(1, len(self.bots) // KEEN_ONE_IN)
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

    async def _start_watching(self, watchers: list[Bot]) -> None:
        for bot in watchers:
            reply = await bot.connection.ask(command("watch"))
            require(reply["type"], "standings", f"The type of {reply}")

    async def _finish(self, finishers: list[Bot]) -> None:
        """Keep the leaderboards changing, so that every watcher is owed a push every second."""
        async with asyncio.TaskGroup() as games:
            for bot in finishers:
                games.create_task(bot.finish())
                await asyncio.sleep(1 / DAILY_FINISHES_A_SECOND)
