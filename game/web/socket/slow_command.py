"""A command that may wait for the solver. Meanwhile the socket's other commands go ahead."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Final, TypeVar

from game.analysis.client import Progress, SolverClient
from game.engine.messages import Message
from game.runtime import background
from game.web.socket.connection import Connection
from game.web.socket.protocol import Working

R = TypeVar("R")

# Quicker work is better shown by its result alone.
_QUIET_SECONDS: Final = 0.3
_REMINDER_SECONDS: Final = 5


class SlowCommand(SolverClient):
    """Its maker holds ``connection.lock``, which is released while the solver runs."""

    def __init__(self, connection: Connection, command_id: str) -> None:
        super().__init__(connection.caller.services.solver, connection.caller.limiter)
        self._connection = connection
        self._command_id = command_id
        self._holds_lock = True
        self._quiet_until = asyncio.get_running_loop().time() + _QUIET_SECONDS

    def release_lock(self) -> None:
        if self._holds_lock:
            self._holds_lock = False
            self._connection.drop_stale_state()
            self._connection.lock.release()

    async def _wait(self, work: Callable[[], Awaitable[R]], progress: Progress) -> R:
        self.release_lock()
        reporting = background.spawn(self._report(progress))
        try:
            return await work()
        finally:
            reporting.cancel()
            await self._connection.lock.acquire()
            self._holds_lock = True

    async def _report(self, progress: Progress) -> None:
        await asyncio.sleep(self._quiet_until - asyncio.get_running_loop().time())
        while True:
            message = progress.message if self.pool.is_ready else Message("warming_up")
            await self._connection.send(
                Working(
                    command=self._command_id, message=message, done=progress.done, of=progress.of
                )
            )
            await asyncio.sleep(_REMINDER_SECONDS)
