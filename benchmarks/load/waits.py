"""What a move waits for a replica, and what a hint waits for other players' long searches."""

import asyncio
import random
import statistics
import time
from collections.abc import Awaitable, Callable
from contextlib import ExitStack

from benchmarks.load.bots import Bot, dismiss, gather_bots
from benchmarks.players.connection import command
from benchmarks.players.replay import require
from tests.support.redis_servers import RedisCluster
from tests.support.site import Site

ROUNDS = 5
SOCKETS = 50
MOVES_ALONE = 100
MOVES_EACH = 20
HINTS = 10
REVIEWERS = 6


async def _median_ms(step: Callable[[], Awaitable[None]], count: int) -> float:
    times = []
    for _ in range(count):
        started = time.perf_counter()
        await step()
        times.append(1000 * (time.perf_counter() - started))
    return statistics.median(times)


async def for_a_replica(generator: random.Random) -> None:
    with ExitStack() as servers:
        crowds = {}
        for name, replicas in (("three primaries", False), ("and three replicas", True)):
            cluster = servers.enter_context(RedisCluster(replicas=replicas))
            site = servers.enter_context(Site(redis_url=cluster.url))
            crowds[name] = await gather_bots(site.url, SOCKETS, generator)
        samples: dict[str, list[tuple[float, float]]] = {name: [] for name in crowds}
        # In turns, so that a change in the machine's load falls on both.
        for _ in range(ROUNDS):
            for name, bots in crowds.items():
                alone = await _median_ms(bots[0].move, MOVES_ALONE)
                together = await asyncio.gather(*(_median_ms(b.move, MOVES_EACH) for b in bots))
                samples[name].append((alone, statistics.median(together)))
        print(f"Median ms for a move: one player, and {SOCKETS} who move without pause")
        for name, rounds in samples.items():
            alone, crowded = map(statistics.median, zip(*rounds, strict=True))
            print(f"  {name:<20}{alone:7.1f}{crowded:7.1f}")
            dismiss(crowds[name])


async def for_long_searches(site: Site, generator: random.Random) -> None:
    asker, *reviewers = await gather_bots(site.url, 1 + REVIEWERS, generator)
    for bot in reviewers:
        await bot.finish()
    await asker.ask_for_hint()

    async def keep_reviewing(bot: Bot, stop: asyncio.Event) -> None:
        while not stop.is_set():
            reply = await bot.connection.ask(command("review", game=bot.replay.game))
            require(reply["type"], "review", f"The type of {reply}")

    alone, beside = [], []
    for _ in range(ROUNDS):
        alone.append(await _median_ms(asker.ask_for_hint, HINTS))
        stop = asyncio.Event()
        reviews = asyncio.gather(*(keep_reviewing(bot, stop) for bot in reviewers))
        beside.append(await _median_ms(asker.ask_for_hint, HINTS))
        stop.set()
        await reviews
    print(
        f"Median ms for a hint: {statistics.median(alone):.0f} alone, and "
        f"{statistics.median(beside):.0f} while {REVIEWERS} at its address ask for reviews"
    )
    dismiss([asker, *reviewers])
