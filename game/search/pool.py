"""A bounded queue of searches, and the solver processes that work through it."""

import asyncio
import itertools
import logging
import os
import pickle
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path
from typing import Any, Final, TypeVar

from django.conf import settings

from game import background, metrics
from game.refusals import RateLimitedError, UnavailableError
from game.search.wire import HEADER, frame

log = logging.getLogger(__name__)

A = TypeVar("A")
R = TypeVar("R")

QUEUE_LENGTH: Final = 64

# Far beyond any search, even on a busy machine.
_GIVE_UP_SECONDS: Final = 300
_FAILED: Final = "The coach could not answer. Try again in a moment."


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


class _Pool:
    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.waiting: asyncio.PriorityQueue[_Search] = asyncio.PriorityQueue(QUEUE_LENGTH)
        self.arrivals = itertools.count()
        self.ready = 0
        for _ in range(settings.GOLF_SOLVER_PROCESSES):
            background.keep_running(self._run_a_process)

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
        self.ready += 1
        try:
            while True:
                search = await self.waiting.get()
                metrics.SOLVER_QUEUE.set(self.waiting.qsize())
                if process.returncode is not None:
                    self.waiting.put_nowait(search)
                    raise BrokenPipeError
                if not search.answer.done():
                    process.stdin.write(search.request)
                    await _answer(search.answer, process.stdout)
        finally:
            self.ready -= 1

    def _fail_waiting(self) -> None:
        while not self.ready and not self.waiting.empty():
            if not (answer := self.waiting.get_nowait().answer).done():
                answer.set_exception(UnavailableError(_FAILED))


_pool: _Pool | None = None


def start() -> _Pool:
    global _pool
    if _pool is None or _pool.loop is not asyncio.get_running_loop():
        _pool = _Pool()
    return _pool


def is_ready() -> bool:
    """False while the solver loads or, on a first start, compiles."""
    return start().ready > 0


async def run(job: Callable[[A], R], argument: A, priority: int) -> R:
    """Run a function of ``game.search.jobs``."""
    pool = start()
    answer: asyncio.Future[R] = pool.loop.create_future()
    try:
        pool.waiting.put_nowait(
            _Search(priority, next(pool.arrivals), frame((job, argument)), answer)
        )
    except asyncio.QueueFull:
        raise RateLimitedError("The coach is busy with others. Try again in a moment.") from None
    metrics.SOLVER_QUEUE.set(pool.waiting.qsize())
    return await answer


async def _start_process() -> asyncio.subprocess.Process:
    # -P and the path: the child must find this very package, whatever the working folder holds.
    path = [str(Path(__file__).parents[2]), *filter(None, [os.environ.get("PYTHONPATH")])]
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "game.search.process"),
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
        elif not answer.done():
            answer.set_result(value)
    finally:
        if not answer.done():
            answer.set_exception(UnavailableError(_FAILED))
