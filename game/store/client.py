"""A process's client for Redis, whether one server or a cluster."""

import asyncio
import hashlib
import logging
import random
import time
from collections.abc import AsyncIterator, Sequence
from typing import Any, Final, TypeAlias

from redis import exceptions
from redis.asyncio import Redis
from redis.asyncio.connection import parse_url

from game.model.errors import InternalError, RefusalError, UnavailableError
from game.store.cluster import Cluster
from game.store.pipelined_connection import OPTIONS
from game.store.primary import Primary

log = logging.getLogger(__name__)

Argument: TypeAlias = str | bytes | int

FAILURES: Final = (exceptions.RedisError, OSError)

# Error replies that say "not now". Any other means that the command or the data is wrong.
_PASSING_ERRORS: Final = (
    exceptions.ClusterError,
    exceptions.AskError,
    exceptions.TryAgainError,
    exceptions.ReadOnlyError,
    exceptions.OutOfMemoryError,
)
_PASSING_CODES: Final = ("MISCONF", "BUSY", "NOREPLICAS")
_SECONDS_BETWEEN_WARNINGS: Final = 10
_KEYS_A_SCAN: Final = 1000


class Script:
    """Lua. All its keys must be in one cluster slot, and running it twice must do no harm."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.digest = hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest()


class RedisClient:
    """Connects on first use. A failure is raised as UnavailableError or InternalError."""

    def __init__(self, urls: Sequence[str]) -> None:
        """``urls`` names one server, or any nodes of one cluster."""
        self._servers = [Primary(url) for url in urls]
        self.database = int(parse_url(urls[0]).get("db", 0))
        self._client: Primary | Cluster | None = None
        self._last_warning = float("-inf")

    async def call(self, *command: Argument) -> Any:
        """Run one command, whose keys share a slot."""
        try:
            return await (self._client or await self._connect()).execute_command(*command)
        except exceptions.NoScriptError:
            raise
        except FAILURES as error:
            raise self._refusal(command[0], error) from error

    async def run(
        self, script: Script, keys: Sequence[str], arguments: Sequence[Argument] = ()
    ) -> Any:
        try:
            return await self.call("EVALSHA", script.digest, len(keys), *keys, *arguments)
        except exceptions.NoScriptError:
            return await self.call("EVAL", script.source, len(keys), *keys, *arguments)

    async def get_many(self, keys: Sequence[str]) -> list[bytes | None]:
        """The values of keys in any slots. A key that holds no string reads as missing."""
        if not keys:
            return []
        if isinstance(self._client, Primary):
            return list(await self.call("MGET", *keys))
        return [value for (value,) in await asyncio.gather(*(self.call("MGET", k) for k in keys))]

    async def scan(self, pattern: str) -> AsyncIterator[list[str]]:
        """The matching keys of every primary, in batches. A key may come more than once."""
        try:
            for primary in await self._primaries():
                cursor = None
                while cursor != b"0":
                    cursor, found = await primary.execute_command(
                        "SCAN", cursor or 0, "MATCH", pattern, "COUNT", _KEYS_A_SCAN
                    )
                    if found:
                        yield [key.decode(errors="replace") for key in found]
        except FAILURES as error:
            raise self._refusal("SCAN", error) from error

    async def open_subscriber(self) -> Redis:
        """A client of its own for subscribing. Any node of a cluster hears every message."""
        url = random.choice(await self._primaries()).url
        subscriber: Redis = Redis.from_url(url, **OPTIONS)
        return subscriber

    async def close(self) -> None:
        for server in self._servers:
            await server.aclose()
        if self._client:
            await self._client.aclose()

    def log_outage(self, error: BaseException) -> None:
        """Now and then, and not once for each command that it fails."""
        if time.monotonic() - self._last_warning >= _SECONDS_BETWEEN_WARNINGS:
            self._last_warning = time.monotonic()
            log.warning("Redis is unavailable: %s", str(error) or "it did not answer in time")

    def _refusal(self, command_name: Argument, error: BaseException) -> RefusalError:
        if _is_passing(error):
            self.log_outage(error)
            return UnavailableError("redis_unavailable")
        log.error("Redis rejected %r", command_name, exc_info=error, stack_info=True)
        return InternalError("internal")

    async def _primaries(self) -> list[Primary]:
        client = self._client or await self._connect()
        return await client.primaries() if isinstance(client, Cluster) else [client]

    async def _connect(self) -> Primary | Cluster:
        """Use the first node that answers. Its greeting says whether it is part of a cluster."""
        failure: BaseException = ConnectionError()
        for server in self._servers:
            try:
                mode = dict(pairs(await server.connection().send("HELLO", 2)))["mode"]
            except FAILURES as error:
                failure = error
                continue
            if self._client is None:
                self._client = Cluster(server) if mode == b"cluster" else server
            return self._client
        raise failure


def pairs(flat: Sequence[bytes]) -> list[tuple[str, bytes]]:
    """The fields and values of a hash, or members and scores, as a script returns them."""
    return [(name.decode(), value) for name, value in zip(flat[::2], flat[1::2], strict=True)]


def _is_passing(error: BaseException) -> bool:
    if isinstance(error, _PASSING_ERRORS) or str(error).startswith(_PASSING_CODES):
        return True
    return not isinstance(error, exceptions.ResponseError | exceptions.DataError)
