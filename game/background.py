"""Tasks that nobody awaits."""

import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, Generic, TypeVar

from game.refusals import RefusalError

log = logging.getLogger(__name__)

K = TypeVar("K")
R = TypeVar("R")

_RESTART_SECONDS = 1

# The event loop holds tasks only weakly.
_running: set[asyncio.Task[Any]] = set()


def spawn(work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
    # An empty context, so that the task does not keep alive the request that started it.
    task = asyncio.create_task(work, context=contextvars.Context())
    _running.add(task)
    task.add_done_callback(_finished)
    return task


def keep_running(work: Callable[[], Awaitable[None]]) -> None:
    """For work that lasts as long as the process: it is begun again whenever it ends or fails."""

    async def again_and_again() -> None:
        while True:
            try:
                await work()
            except Exception:
                log.exception("A standing task failed; starting it again")
            await asyncio.sleep(_RESTART_SECONDS)

    spawn(again_and_again())


async def cancel_all() -> None:
    tasks = list(_running)
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


def _finished(task: asyncio.Task[Any]) -> None:
    _running.discard(task)
    if not task.cancelled() and (error := task.exception()):
        log.error("A background task failed", exc_info=error)


class SharedWork(Generic[K, R]):
    """At most one task for each key, however many callers want its result."""

    def __init__(self) -> None:
        self._tasks: dict[K, asyncio.Task[R | RefusalError]] = {}

    def __len__(self) -> int:
        return len(self._tasks)

    def __contains__(self, key: K) -> bool:
        return key in self._tasks

    def start(self, key: K, work: Callable[[], Awaitable[R]]) -> asyncio.Task[R | RefusalError]:
        if key not in self._tasks:
            self._tasks[key] = spawn(_refusal_as_result(work))
            self._tasks[key].add_done_callback(lambda _: self._tasks.pop(key))
        return self._tasks[key]

    async def result(self, key: K, work: Callable[[], Awaitable[R]]) -> R:
        """The work goes on even if this caller gives up."""
        outcome = await asyncio.shield(self.start(key, work))
        if isinstance(outcome, RefusalError):
            raise outcome
        return outcome


async def _refusal_as_result(work: Callable[[], Awaitable[R]]) -> R | RefusalError:
    try:
        return await work()
    except RefusalError as refusal:
        return refusal
