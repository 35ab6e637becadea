"""Tasks that nobody awaits."""

import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, Generic, TypeVar

from game.engine.errors import MessageError

log = logging.getLogger(__name__)

K = TypeVar("K")
R = TypeVar("R")

_RESTART_SECONDS = 1

# The event loop holds tasks only weakly.
_running: set[asyncio.Task[Any]] = set()


def spawn(work: Coroutine[Any, Any, R]) -> asyncio.Task[R]:
    # An empty context, so that the task does not keep alive the request that started it.
    task = asyncio.create_task(work, context=contextvars.Context())
    _running.add(task)
    task.add_done_callback(_finished)
    return task


def keep_running(work: Callable[[], Awaitable[None]]) -> None:
    """For work that lasts as long as the process: it is restarted whenever it ends or fails."""

    async def run_forever() -> None:
        while True:
            try:
                await work()
            except Exception:
                log.exception("A long-running task failed; restarting it")
            await asyncio.sleep(_RESTART_SECONDS)

    spawn(run_forever())


async def cancel_all() -> None:
    tasks = list(_running)
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


def _finished(task: asyncio.Task[Any]) -> None:
    _running.discard(task)
    # A MessageError is an expected refusal, or was logged where it was raised.
    if not task.cancelled() and (error := task.exception()) and not isinstance(error, MessageError):
        log.error("A background task failed", exc_info=error)


class SingleFlight(Generic[K, R]):
    """At most one task for each key, however many callers want its result."""

    def __init__(self) -> None:
        self._tasks: dict[K, asyncio.Task[R]] = {}

    def __len__(self) -> int:
        return len(self._tasks)

    def __contains__(self, key: K) -> bool:
        return key in self._tasks

    def start(self, key: K, work: Callable[[], Coroutine[Any, Any, R]]) -> asyncio.Task[R]:
        if key not in self._tasks:
            self._tasks[key] = spawn(work())
            self._tasks[key].add_done_callback(lambda _: self._tasks.pop(key))
        return self._tasks[key]

    async def result(self, key: K, work: Callable[[], Coroutine[Any, Any, R]]) -> R:
        """The work goes on even if this caller is cancelled."""
        task = self.start(key, work)
        await asyncio.wait([task])
        return task.result()
