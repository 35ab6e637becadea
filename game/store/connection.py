"""The process's way to Redis, one server or a cluster. Any failure becomes UnavailableError."""

import asyncio
import hashlib
import logging
import random
import time
from collections.abc import Sequence
from typing import Any, Final, TypeAlias
from urllib.parse import urlsplit

from django.conf import settings
from redis.asyncio import Redis, RedisCluster
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import NoScriptError, RedisClusterException, RedisError

from game.refusals import UnavailableError
from game.store.server_client import ServerClient

log = logging.getLogger(__name__)

Argument: TypeAlias = str | bytes | int

TIMEOUT_SECONDS: Final = 3
FAILURES: Final = (RedisError, RedisClusterException, OSError)
_SECONDS_BETWEEN_WARNINGS: Final = 10
_CLUSTER_CONNECTIONS: Final = 256
_OPTIONS: Final[dict[str, Any]] = {"protocol": 2, "socket_connect_timeout": TIMEOUT_SECONDS}
# A lost connection must be noticed, not quietly replaced.
_NO_RETRY: Final = Retry(NoBackoff(), 0)


class _ClusterClient:
    def __init__(self, url: str) -> None:
        self.cluster = RedisCluster.from_url(
            url,
            require_full_coverage=False,
            max_connections=_CLUSTER_CONNECTIONS,
            socket_timeout=TIMEOUT_SECONDS / 2,
            **_OPTIONS,
        )
        # The cluster client retries by itself, which every script here can bear.
        # redis-py raises when it runs out of connections; this makes callers wait.
        self._turns = asyncio.Semaphore(_CLUSTER_CONNECTIONS)

    async def execute_command(self, *command: Argument) -> Any:
        async with asyncio.timeout(TIMEOUT_SECONDS), self._turns:
            return await self.cluster.execute_command(*command)

    async def aclose(self) -> None:
        await self.cluster.aclose()


class _Link:
    """The client for one event loop. Redis itself says whether it is part of a cluster."""

    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.client: ServerClient | _ClusterClient | None = None
        self.first_server = ServerClient(
            settings.REDIS_URL, TIMEOUT_SECONDS, {**_OPTIONS, "retry": _NO_RETRY}
        )

    async def connect(self) -> ServerClient | _ClusterClient:
        is_cluster = b"cluster_enabled:1" in await self.first_server.execute_command(
            "INFO", "cluster"
        )
        if self.client is None:
            self.client = _ClusterClient(settings.REDIS_URL) if is_cluster else self.first_server
        return self.client


_link: _Link | None = None
_last_warning = float("-inf")


def _current_link() -> _Link:
    global _link
    if _link is None or _link.loop is not asyncio.get_running_loop():
        _link = _Link()
    return _link


async def call(*command: Argument) -> Any:
    """Run one command, whose keys share a slot."""
    link = _current_link()
    try:
        return await (link.client or await link.connect()).execute_command(*command)
    except NoScriptError:
        raise
    except FAILURES as error:
        warn_of(error)
        raise UnavailableError from error


async def get_many(keys: Sequence[str]) -> list[bytes | None]:
    """The values of keys in any slots. A key that holds no string reads as missing."""
    if not keys:
        return []
    if len(keys) == 1 or isinstance(_current_link().client, ServerClient):
        return list(await call("MGET", *keys))
    return [value for (value,) in await asyncio.gather(*(call("MGET", key) for key in keys))]


class Script:
    def __init__(self, source: str) -> None:
        self._source = source
        self._digest = hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest()

    async def run(self, keys: Sequence[str], arguments: Sequence[Argument] = ()) -> Any:
        try:
            return await call("EVALSHA", self._digest, len(keys), *keys, *arguments)
        except NoScriptError:
            return await call("EVAL", self._source, len(keys), *keys, *arguments)


async def open_listener() -> Redis:
    """A client of its own for subscribing. Any node of a cluster hears every message."""
    await call("EXISTS", "golf:")
    url, client = settings.REDIS_URL, _current_link().client
    if isinstance(client, _ClusterClient):
        node, address = random.choice(client.cluster.get_nodes()), urlsplit(url)
        login, at, _ = address.netloc.rpartition("@")
        host = f"[{node.host}]" if ":" in node.host else node.host
        url = address._replace(netloc=f"{login}{at}{host}:{node.port}").geturl()
    listener: Redis = Redis.from_url(url, retry=_NO_RETRY, socket_timeout=None, **_OPTIONS)
    return listener


async def close() -> None:
    link = _current_link()
    await link.first_server.aclose()
    if link.client:
        await link.client.aclose()


def warn_of(error: BaseException) -> None:
    """Log an outage now and then, and not once for each command that it fails."""
    global _last_warning
    if time.monotonic() - _last_warning >= _SECONDS_BETWEEN_WARNINGS:
        _last_warning = time.monotonic()
        log.warning("Redis is unavailable: %s", str(error) or "it did not answer in time")


def pairs(flat: Sequence[bytes]) -> list[tuple[str, bytes]]:
    """The fields and values of a hash, or members and scores, as a script returns them."""
    return [(name.decode(), value) for name, value in zip(flat[::2], flat[1::2], strict=True)]
