"""Bounded queues of searches, and the solver processes that work through them.

Short and long searches have a queue and a process each, so a hint never waits for a long search.
"""

import asyncio
import itertools
import logging
import os
import pickle
import signal
import socket
import sys
import time
from collections import Counter
from collections.abc import Callable, Hashable
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path
from typing import Any, Final, TypeAlias, TypeVar

from game.analysis.wire import HEADER, frame
from game.model.errors import InternalError, RateLimitedError, UnavailableError
from game.runtime import background, metrics

log = logging.getLogger(__name__)

A = TypeVar("A")
R = TypeVar("R")

QUEUE_LENGTH: Final = 1024

# Far beyond any search, even on a busy machine.
_GIVE_UP_SECONDS: Final = 300


class Priority(IntEnum):
    """Lower goes first."""

    HINT = -1
    QUICK = 0
    LONG = 3
    AHEAD_OF_NEED = 1000


@dataclass(order=True, slots=True)
class _Search:
    priority: int
    behind: int
    arrival: int
    request: bytes = field(compare=False)
    answer: asyncio.Future[Any] = field(compare=False)


_Queue: TypeAlias = asyncio.PriorityQueue[_Search]
_Link: TypeAlias = tuple[asyncio.StreamReader, asyncio.StreamWriter]


class SolverPool:
    def __init__(self, processes: int) -> None:
        """``processes`` is the number for each queue."""
        self._unstarted = processes
        self._ready = 0
        # For short searches, and for long ones.
        self._queues: tuple[_Queue, _Queue] = (asyncio.PriorityQueue(), asyncio.PriorityQueue())
        self._arrivals = itertools.count()
        # How many searches each player, and each network at each priority, is waiting for.
        self.waiting_for: Counter[Hashable] = Counter()

    @property
    def is_ready(self) -> bool:
        """False while the solver loads or, on a first start, compiles."""
        return self._ready > 0

    def start(self) -> None:
        """The first search does this too."""
        for _ in range(self._unstarted):
            background.keep_running(self._run_a_solver)
        self._unstarted = 0

    async def run(self, job: Callable[[A], R], argument: A, priority: int, behind: int = 0) -> R:
        """Run a function of a ``jobs`` module. ``behind`` orders those of one priority."""
        self.start()
        queue = self._queues[priority >= Priority.LONG]
        if queue.qsize() >= QUEUE_LENGTH:
            raise RateLimitedError("coach_busy")
        answer: asyncio.Future[R] = asyncio.get_running_loop().create_future()
        request = frame((job, argument))
        queue.put_nowait(_Search(priority, behind, next(self._arrivals), request, answer))
        self._report_queues()
        return await answer

    async def _run_a_solver(self) -> None:
        async with AsyncExitStack() as stack:
            try:
                process, links = await _start_solver(stack)
            except Exception:
                self._fail_waiting()
                raise
            tasks: list[asyncio.Task[Any]] = [asyncio.create_task(process.wait())]
            for queue, link in zip(self._queues, links, strict=True):
                tasks.append(asyncio.create_task(self._feed(queue, link, links)))
            self._ready += 1
            try:
                await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
                log.warning("A solver process stopped answering; starting another")
            finally:
                self._ready -= 1
                for task in tasks:
                    task.cancel()

    async def _feed(self, queue: _Queue, link: _Link, both: list[_Link]) -> None:
        """Runs until either process fails."""
        results, requests = link
        with suppress(OSError, asyncio.IncompleteReadError):
            while True:
                search = await queue.get()
                self._report_queues()
                if any(reader.at_eof() for reader, _ in both):
                    queue.put_nowait(search)
                    break
                if not search.answer.done():
                    requests.write(search.request)
                    await _answer(search.answer, results)

    def _report_queues(self) -> None:
        metrics.SOLVER_QUEUE.set(sum(queue.qsize() for queue in self._queues))

    def _fail_waiting(self) -> None:
        for queue in self._queues:
            while not self._ready and not queue.empty():
                if not (answer := queue.get_nowait().answer).done():
                    answer.set_exception(UnavailableError("coach_failed"))


async def _start_solver(stack: AsyncExitStack) -> tuple[asyncio.subprocess.Process, list[_Link]]:
    """Both processes, ready, with a link to each. ``stack`` ends them."""
    ours, theirs = zip(socket.socketpair(), socket.socketpair(), strict=True)
    links = [await asyncio.open_connection(sock=each) for each in ours]
    for _, requests in links:
        stack.callback(requests.close)
    # -P and the path: the child must find this very package, whatever the working folder holds.
    path = [str(Path(__file__).parents[2]), *filter(None, [os.environ.get("PYTHONPATH")])]
    with theirs[0], theirs[1]:
        descriptors = [each.fileno() for each in theirs]
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "game.analysis.process", *map(str, descriptors)),
            stdin=asyncio.subprocess.DEVNULL,
            pass_fds=descriptors,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(path), "OPENBLAS_NUM_THREADS": "1"},
        )
    stack.push_async_callback(_kill_group, process)
    for results, _ in links:
        await _read_outcome(results)
    return process, links


async def _kill_group(process: asyncio.subprocess.Process) -> None:
    # The solver makes its own process group, and may not have done so yet.
    with suppress(ProcessLookupError):
        process.kill()
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)
    await process.wait()


async def _read_outcome(results: asyncio.StreamReader) -> tuple[bool, Any]:
    header = await results.readexactly(HEADER.size)
    succeeded, value = pickle.loads(await results.readexactly(*HEADER.unpack(header)))
    return succeeded, value


async def _answer(answer: asyncio.Future[Any], results: asyncio.StreamReader) -> None:
    started = time.perf_counter()
    try:
        async with asyncio.timeout(_GIVE_UP_SECONDS):
            succeeded, value = await _read_outcome(results)
        metrics.SOLVER_SECONDS.observe(time.perf_counter() - started)
        if not succeeded:
            log.error("A search failed:\n%s", value)
        if answer.done():
            return
        if succeeded:
            answer.set_result(value)
        else:
            answer.set_exception(InternalError("internal"))
    finally:
        if not answer.done():
            answer.set_exception(UnavailableError("coach_failed"))
