"""CPU for a move, against a bare echo in the same run, and early against late in a game."""

import asyncio
import random
import socket
import statistics
import subprocess
import sys
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial

import psutil

from benchmarks.load.bots import Bot, cpu_seconds, dismiss, gather_bots
from benchmarks.players.connection import Connection, Frame
from benchmarks.players.replay import require
from tests.support.site import ROOT, Site, clean_environment

Step = Callable[[], Awaitable[None]]

SOCKETS = 50
ROUNDS = 5
HISTORY_STEPS = 1000


@contextmanager
def echo_server(kind: str) -> Iterator[tuple[str, psutil.Process]]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        process = subprocess.Popen(
            [sys.executable, "-m", "benchmarks.load.echo", kind, str(listener.fileno())],
            pass_fds=[listener.fileno()],
            cwd=ROOT,
            env=clean_environment(),
        )
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}", psutil.Process(process.pid)
        finally:
            process.kill()
            process.wait()


async def microseconds(process: psutil.Process, steps: Sequence[Step], count: int) -> float:
    """The process's CPU for one step, with every socket stepping as fast as it is answered."""
    each = count // len(steps)

    async def repeat(step: Step) -> None:
        for _ in range(each):
            await step()

    before = cpu_seconds(process)
    await asyncio.gather(*map(repeat, steps))
    return (cpu_seconds(process) - before) / (each * len(steps)) * 1e6


async def _echo(connection: Connection, frame: Frame) -> None:
    require(await connection.ask(frame), frame, "An echo")


async def compare_with_echo(site: Site, moves: int, generator: random.Random) -> None:
    bots = await gather_bots(site.url, SOCKETS, generator)
    subjects: dict[str, tuple[psutil.Process, Sequence[Step]]] = {}
    with ExitStack() as servers:
        for kind in ("stock", "tuned"):
            url, process = servers.enter_context(echo_server(kind))
            sockets = [await Connection.open(url, "none=none") for _ in range(SOCKETS)]
            frame = bots[0].replay.command("7H")
            subjects[kind] = process, [partial(_echo, socket, frame) for socket in sockets]
        subjects["move"] = site.workers()[0], [bot.move for bot in bots]
        samples: dict[str, list[float]] = {name: [] for name in subjects}
        # In turns, so that a change in the machine's load falls on all three. The first warms up.
        for _ in range(ROUNDS + 1):
            for name, (process, steps) in subjects.items():
                samples[name].append(await microseconds(process, steps, moves // ROUNDS))
    dismiss(bots)
    cost = {name: statistics.median(values[1:]) for name, values in samples.items()}
    print(f"Web-process CPU, median of {ROUNDS} rounds of {moves // ROUNDS:,}, {SOCKETS} sockets")
    print(f"  a move, with its share of deals and finishes  {cost['move']:5.0f} µs")
    for kind, label in (("stock", "Daphne as it ships"), ("tuned", "the site's Daphne")):
        ratio = cost["move"] / cost[kind]
        print(f"  a Channels echo on {label:<26} {cost[kind]:5.0f} µs   move / echo {ratio:.2f}")


async def compare_by_history(site: Site, moves: int, generator: random.Random) -> None:
    young = await gather_bots(site.url, SOCKETS, generator)
    old = await gather_bots(site.url, SOCKETS, generator)
    worker = site.workers()[0]

    async def age(bot: Bot) -> None:
        await bot.finish()
        # Back from the end, since a finish does more than a move.
        await bot.act("undo")
        await bot.act("undo")
        for _ in range(HISTORY_STEPS // 2):
            await back_and_forth(bot)

    async def back_and_forth(bot: Bot) -> None:
        last = bot.replay.history.moves[-1]
        await bot.act("undo")
        await bot.act(last)

    await asyncio.gather(*map(age, old))
    # Short enough that the young games stay young.
    pairs = min(moves // ROUNDS // 2, SOCKETS * HISTORY_STEPS // 10 // ROUNDS)
    print("Web-process CPU for an undo and the same move again, halved")
    samples: list[list[float]] = [[], []]
    versions = [statistics.median(bot.replay.version for bot in bots) for bots in (young, old)]
    for _ in range(ROUNDS):
        for bots, values in zip((young, old), samples, strict=True):
            steps = [partial(back_and_forth, bot) for bot in bots]
            values.append(await microseconds(worker, steps, pairs) / 2)
    for bots, values, version in zip((young, old), samples, versions, strict=True):
        depth = statistics.median(bot.replay.history.position.moves for bot in bots)
        mean = statistics.mean(values)
        print(f"  at move {depth:2.0f}, from version {version:<5.0f} {mean:5.0f} µs")
    dismiss(young + old)
