"""A process's client for Redis, whether one server or a cluster."""

import asyncio
import hashlib
import logging
import random
import time
from collections.abc import Sequence
from typing import Any, Final, TypeAlias
from urllib.parse import urlsplit

from redis import exceptions
from redis.asyncio import Redis, RedisCluster
from redis.asyncio.connection import parse_url
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from game.model.errors import InternalError, UnavailableError
from game.store.pipelined_client import PipelinedClient

log = logging.getLogger(__name__)

Argument: TypeAlias = str | bytes | int

TIMEOUT_SECONDS: Final = 3
FAILURES: Final = (exceptions.RedisError, exceptions.RedisClusterException, OSError)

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
_CLUSTER_CONNECTIONS: Final = 256
_OPTIONS: Final[dict[str, Any]] = {"protocol": 2, "socket_connect_timeout": TIMEOUT_SECONDS}
# A lost connection must be noticed, not quietly replaced.
_NO_RETRY: Final = Retry(NoBackoff(), 0)


class Script:
    """Lua. All its keys must be in one cluster slot, and running it twice must do no harm."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.digest = hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest()


class _ClusterClient:
    def __init__(self, url: str) -> None:
        self.url = url
        self.cluster = RedisCluster.from_url(
            url,
            require_full_coverage=False,
            max_connections=_CLUSTER_CONNECTIONS,
            socket_timeout=TIMEOUT_SECONDS / 2,
            **_OPTIONS,
        )
        # redis-py raises when it runs out of connections; this makes callers wait.
        self._free_connections = asyncio.Semaphore(_CLUSTER_CONNECTIONS)

    async def execute_command(self, *command: Argument) -> Any:
        async with asyncio.timeout(TIMEOUT_SECONDS), self._free_connections:
            return await self.cluster.execute_command(*command)

    def any_node_url(self) -> str:
        node, address = random.choice(self.cluster.get_nodes()), urlsplit(self.url)
        login, at, _ = address.netloc.rpartition("@")
        host = f"[{node.host}]" if ":" in node.host else node.host
        return address._replace(netloc=f"{login}{at}{host}:{node.port}").geturl()

    async def aclose(self) -> None:
        await self.cluster.aclose()


class RedisClient:
    """Connects on first use. A failure is raised as UnavailableError or InternalError."""

    def __init__(self, urls: Sequence[str]) -> None:
        """``urls`` names one server, or any nodes of one cluster."""
        options = {**_OPTIONS, "retry": _NO_RETRY}
        self._servers = {url: PipelinedClient(url, TIMEOUT_SECONDS, options) for url in urls}
        self._first_url = urls[0]
        self.database = int(parse_url(urls[0]).get("db", 0))
        self._client: PipelinedClient | _ClusterClient | None = None
        self._last_warning = float("-inf")

    async def call(self, *command: Argument) -> Any:
        """Run one command, whose keys share a slot."""
        try:
            return await (self._client or await self._connect()).execute_command(*command)
        except exceptions.NoScriptError:
            raise
        except FAILURES as error:
            if _is_passing(error):
                self.log_outage(error)
                raise UnavailableError("redis_unavailable") from error
            log.exception("Redis rejected %r", command[0], stack_info=True)
            raise InternalError("internal") from error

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
        if isinstance(self._client, PipelinedClient):
            return list(await self.call("MGET", *keys))
        return [value for (value,) in await asyncio.gather(*(self.call("MGET", k) for k in keys))]

    async def open_subscriber(self) -> Redis:
        """A client of its own for subscribing. Any node of a cluster hears every message."""
        await self.call("EXISTS", "golf:")
        client = self._client
        url = client.any_node_url() if isinstance(client, _ClusterClient) else self._first_url
        subscriber: Redis = Redis.from_url(url, retry=_NO_RETRY, socket_timeout=None, **_OPTIONS)
        return subscriber

    async def close(self) -> None:
        for server in self._servers.values():
            await server.aclose()
        if self._client:
            await self._client.aclose()

    def log_outage(self, error: BaseException) -> None:
        """Now and then, and not once for each command that it fails."""
        if time.monotonic() - self._last_warning >= _SECONDS_BETWEEN_WARNINGS:
            self._last_warning = time.monotonic()
            log.warning("Redis is unavailable: %s", str(error) or "it did not answer in time")

    async def _connect(self) -> PipelinedClient | _ClusterClient:
        """Use the first node that answers. Its greeting says whether it is part of a cluster."""
        failure: BaseException = ConnectionError()
        for url, server in self._servers.items():
            try:
                mode = dict(pairs(await server.execute_command("HELLO", 2)))["mode"]
            except FAILURES as error:
                failure = error
                continue
            if self._client is None:
                self._client = _ClusterClient(url) if mode == b"cluster" else server
            return self._client
        raise failure


def pairs(flat: Sequence[bytes]) -> list[tuple[str, bytes]]:
    """The fields and values of a hash, or members and scores, as a script returns them."""
    return [(name.decode(), value) for name, value in zip(flat[::2], flat[1::2], strict=True)]


def _is_passing(error: BaseException) -> bool:
    if isinstance(error, _PASSING_ERRORS) or str(error).startswith(_PASSING_CODES):
        return True
    return not isinstance(error, exceptions.ResponseError | exceptions.DataError)
