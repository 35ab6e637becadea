"""CPU for a move, against a bare echo in the same run."""

import asyncio
import random
import socket
import statistics
import subprocess
import sys
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

import psutil

from benchmarks.load.bots import cpu_seconds, dismiss, gather_bots
from benchmarks.players.connection import Connection, Frame
from benchmarks.players.replay import require
from tests.support.site import ROOT, Site, clean_environment

Step = Callable[[], Awaitable[None]]

SOCKETS = 50
ROUNDS = 5


@contextmanager
def echo_server() -> Iterator[tuple[str, psutil.Process]]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        process = subprocess.Popen(
            [sys.executable, "-m", "benchmarks.load.echo", str(listener.fileno())],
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
    with echo_server() as (url, echo_process):
        sockets = [await Connection.open(url, "none=none") for _ in range(SOCKETS)]
        frame = bots[0].replay.command("7H")
        subjects: dict[str, tuple[psutil.Process, Sequence[Step]]] = {
            "echo": (echo_process, [partial(_echo, socket, frame) for socket in sockets]),
            "move": (site.workers()[0], [bot.move for bot in bots]),
        }
        samples: dict[str, list[float]] = {name: [] for name in subjects}
        # In turns, so that a change in the machine's load falls on both. The first warms up.
        for _ in range(ROUNDS + 1):
            for name, (process, steps) in subjects.items():
                samples[name].append(await microseconds(process, steps, moves // ROUNDS))
    dismiss(bots)
    cost = {name: statistics.median(values[1:]) for name, values in samples.items()}
    print(f"Web-process CPU, median of {ROUNDS} rounds of {moves // ROUNDS:,}, {SOCKETS} sockets")
    print(f"  a move, with its share of deals and finishes  {cost['move']:5.0f} µs")
    print(f"  a Channels echo on Daphne as it ships         {cost['echo']:5.0f} µs")
    print(f"  move / echo {cost['move'] / cost['echo']:.2f}")
