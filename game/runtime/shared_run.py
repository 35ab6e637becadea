"""One run of some work for all the callers who are waiting for it."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

from game.runtime import background

R = TypeVar("R")


class SharedRun(Generic[R]):
    """Unlike ``SingleFlight``, a caller never joins a run that began before the call.

    Such a run could miss the caller's own write. Callers who come during one share the next.
    """

    def __init__(self, work: Callable[[], Awaitable[R]]) -> None:
        self._work = work
        self._running = asyncio.Lock()
        self._next: asyncio.Task[R] | None = None

    async def result(self) -> R:
        """The run goes on even if this caller is cancelled."""
        if self._next is None or self._next.done():
            self._next = background.spawn(self._run())
        run = self._next
        await asyncio.wait([run])
        return run.result()

    async def _run(self) -> R:
        async with self._running:
            self._next = None
            return await self._work()
