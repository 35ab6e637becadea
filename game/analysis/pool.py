"""A bounded queue of searches, and the solver processes that work through it."""

import asyncio
import itertools
import logging
import os
import pickle
import sys
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path
from typing import Any, Final, TypeVar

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
    """Lower goes first. Each search that the asker's network already has waiting adds one."""

    QUICK = 0
    LONG = 3
    AHEAD_OF_NEED = 1000


@dataclass(order=True, slots=True)
class _Search:
    priority: int
    arrival: int
    request: bytes = field(compare=False)
    answer: asyncio.Future[Any] = field(compare=False)


class SolverPool:
    def __init__(self, processes: int) -> None:
        self._unstarted = processes
        self._ready = 0
        self._queue: asyncio.PriorityQueue[_Search] = asyncio.PriorityQueue()
        self._arrivals = itertools.count()
        # How many searches each player and each network is waiting for.
        self.waiting_for: Counter[str] = Counter()

    @property
    def is_ready(self) -> bool:
        """False while the solver loads or, on a first start, compiles."""
        return self._ready > 0

    def start(self) -> None:
        """The first search does this too."""
        for _ in range(self._unstarted):
            background.keep_running(self._run_a_process)
        self._unstarted = 0

    async def run(self, job: Callable[[A], R], argument: A, priority: int) -> R:
        """Run a function of a ``jobs`` module in a solver process."""
        self.start()
        if self._queue.qsize() >= QUEUE_LENGTH:
            raise RateLimitedError("coach_busy")
        answer: asyncio.Future[R] = asyncio.get_running_loop().create_future()
        request = frame((job, argument))
        self._queue.put_nowait(_Search(priority, next(self._arrivals), request, answer))
        metrics.SOLVER_QUEUE.set(self._queue.qsize())
        return await answer

    async def _run_a_process(self) -> None:
        process = None
        try:
            process = await _start_process()
            assert process.stdout
            await _read_outcome(process.stdout)
        except Exception:
            self._fail_waiting()
            raise
        else:
            with suppress(OSError, asyncio.IncompleteReadError):
                await self._feed(process)
            log.warning("A solver process stopped answering; starting another")
        finally:
            if process:
                with suppress(ProcessLookupError):
                    process.kill()
                await process.wait()

    async def _feed(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdin
        assert process.stdout
        self._ready += 1
        try:
            while True:
                search = await self._queue.get()
                metrics.SOLVER_QUEUE.set(self._queue.qsize())
                if process.returncode is not None:
                    self._queue.put_nowait(search)
                    raise BrokenPipeError
                if not search.answer.done():
                    process.stdin.write(search.request)
                    await _answer(search.answer, process.stdout)
        finally:
            self._ready -= 1

    def _fail_waiting(self) -> None:
        while not self._ready and not self._queue.empty():
            if not (answer := self._queue.get_nowait().answer).done():
                answer.set_exception(UnavailableError("coach_failed"))


async def _start_process() -> asyncio.subprocess.Process:
    # -P and the path: the child must find this very package, whatever the working folder holds.
    path = [str(Path(__file__).parents[2]), *filter(None, [os.environ.get("PYTHONPATH")])]
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "game.analysis.process"),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(path), "OPENBLAS_NUM_THREADS": "1"},
    )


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
