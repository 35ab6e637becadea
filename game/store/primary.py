"""One Redis primary. Where it has replicas, a reply is held until one of them has the data."""

import asyncio
import logging
import time
from collections.abc import Awaitable
from typing import Any, Final

from redis.asyncio import ConnectionPool
from redis.exceptions import ConnectionError as RedisConnectionError
from redis.exceptions import NoPermissionError, RedisError

from game.runtime.shared_run import SharedRun
from game.store.pipelined_connection import OPTIONS, PipelinedConnection

log = logging.getLogger(__name__)

_WAIT_MS: Final = 1000
_SECONDS_BETWEEN_LOOKS: Final = 1
# A primary that has just been replaced also has no replicas, until it learns that it is one itself.
_MISSES_BEFORE_GOING_ON_ALONE: Final = 2


class Primary:
    def __init__(self, url: str) -> None:
        self.url = url
        # In a cluster, this must be in one of the node's own slots.
        self.scratch_key = "golf:replicated"
        self._pool = ConnectionPool.from_url(url, **OPTIONS)
        self._connection: PipelinedConnection | None = None
        self._checks = SharedRun(self._is_safe_from_failover)
        self._alone_until = float("-inf")
        self._misses_left = 0

    def connection(self) -> PipelinedConnection:
        """For commands that touch no data."""
        if self._connection is None or self._connection.has_ended:
            self._connection = PipelinedConnection(self._pool.make_connection())
        return self._connection

    def execute_command(self, *command: str | bytes | int) -> Awaitable[Any]:
        connection = self.connection()
        reply = connection.send(*command)
        if time.monotonic() < self._alone_until:
            return reply
        return self._once_replicated(connection, reply)

    async def aclose(self) -> None:
        if self._connection:
            await self._connection.aclose()

    async def _once_replicated(self, connection: PipelinedConnection, reply: Awaitable[Any]) -> Any:
        """Reads wait too: a repeated command is confirmed by reading what its first try wrote."""
        value = await reply
        # On a new connection, the same address may lead to another server.
        if not await self._checks.result() or connection.has_ended:
            raise RedisConnectionError("No replica confirmed the data in time.")
        return value

    async def _is_safe_from_failover(self) -> bool:
        """Whether a replica has all that the primary held, or else the primary has no replica."""
        try:
            if not self._misses_left and not await self._has_replica():
                self._alone_until = time.monotonic() + _SECONDS_BETWEEN_LOOKS
                return True
            is_confirmed = await self._wait_for_replica()
            if is_confirmed or await self._has_replica():
                self._misses_left = _MISSES_BEFORE_GOING_ON_ALONE
            elif self._misses_left:
                self._misses_left -= 1
                if not self._misses_left:
                    log.warning("A Redis primary has lost its last replica; going on without one")
        except RedisError:
            return False
        return is_confirmed

    async def _wait_for_replica(self) -> bool:
        send = self.connection().send
        # WAIT covers only what came before this connection's last write, so make one now.
        *_, replicas = await asyncio.gather(
            send("SET", self.scratch_key, ""),
            send("DEL", self.scratch_key),
            send("WAIT", 1, _WAIT_MS),
            return_exceptions=True,
        )
        if isinstance(replicas, BaseException):
            raise replicas
        return bool(replicas)

    async def _has_replica(self) -> bool:
        try:
            return b"state=online" in await self.connection().send("INFO", "replication")
        except NoPermissionError:
            # The site does not start without this right, unless GOLF_REDIS_CHECKS is off.
            return False
