"""One connection to a Redis server, which all callers share.

Commands made in one iteration of the event loop go out in one write, and Redis syncs them to disk
together. redis-py's own client borrows a connection for each, which costs more than the move.
"""

import asyncio
from collections import deque
from typing import Any, Final

import hiredis
from redis.asyncio.connection import AbstractConnection
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import ConnectionError as RedisConnectionError
from redis.exceptions import ReadOnlyError, ResponseError

TIMEOUT_SECONDS: Final = 3
OPTIONS: Final[dict[str, Any]] = {
    "protocol": 2,
    "socket_connect_timeout": TIMEOUT_SECONDS,
    "socket_timeout": None,
    # A command whose reply was lost may have run, so redis-py must never send it again.
    "retry": Retry(NoBackoff(), 0),
}

_CHECKS: Final = 6


class PipelinedConnection:
    """When it ends, every command still waiting fails, and it is never used again."""

    def __init__(self, connection: AbstractConnection) -> None:
        self._connection = connection
        self._loop = asyncio.get_running_loop()
        self._unsent: list[bytes] = []
        self._has_unsent = asyncio.Event()
        self._waiting: deque[asyncio.Future[Any]] = deque()
        self.has_ended = False
        self._task = asyncio.create_task(self._run())

    def send(self, *command: str | bytes | int) -> asyncio.Future[Any]:
        # redis-py's own packing first encodes each argument in Python.
        self._unsent.append(hiredis.pack_command(command))  # type: ignore[arg-type]
        self._has_unsent.set()
        self._waiting.append(reply := self._loop.create_future())
        return reply

    async def aclose(self) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])

    async def _run(self) -> None:
        reason = "The connection was closed."
        try:
            async with asyncio.TaskGroup() as group:
                group.create_task(self._watch_for_silence())
                await self._connection.connect()
                group.create_task(self._write())
                group.create_task(self._read())
        except* Exception as failures:
            reason = str(failures.exceptions[0])
        finally:
            self.has_ended = True
            for reply in self._waiting:
                if not reply.done():
                    reply.set_exception(RedisConnectionError(reason))
            await self._connection.disconnect(nowait=True)

    async def _write(self) -> None:
        while True:
            await self._has_unsent.wait()
            self._has_unsent.clear()
            batch, self._unsent = self._unsent, []
            # redis-py would quietly connect again, and replies would no longer match commands.
            if not self._connection.is_connected:
                raise RedisConnectionError("The connection was lost.")
            await self._connection.send_packed_command(b"".join(batch), check_health=False)

    async def _read(self) -> None:
        while True:
            try:
                value = await self._connection.read_response()
            except ReadOnlyError:
                # After a failover, the same address may lead to the new primary.
                raise
            except ResponseError as error:
                if not (reply := self._waiting.popleft()).done():
                    reply.set_exception(error)
            else:
                if not (reply := self._waiting.popleft()).done():
                    reply.set_result(value)

    async def _watch_for_silence(self) -> None:
        """Counts checks, not seconds: a pause of this process is no fault of Redis's."""
        oldest, checks = None, 0
        while checks < _CHECKS:
            await asyncio.sleep(TIMEOUT_SECONDS / _CHECKS)
            earlier, oldest = oldest, self._waiting[0] if self._waiting else None
            checks = checks + 1 if oldest is not None and oldest is earlier else 0
        raise RedisConnectionError("It did not answer in time.")
