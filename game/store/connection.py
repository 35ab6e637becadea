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
from redis.asyncio import BlockingConnectionPool, Redis, RedisCluster
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import ConnectionError as RedisConnectionError
from redis.exceptions import NoScriptError, RedisClusterException, RedisError

from game.refusals import UnavailableError

log = logging.getLogger(__name__)

Argument: TypeAlias = str | bytes | int

TIMEOUT_SECONDS: Final = 3
FAILURES: Final = (RedisError, RedisClusterException, OSError)
_CONNECTIONS: Final = 32
_SECONDS_BETWEEN_WARNINGS: Final = 10
_OPTIONS: Final[dict[str, Any]] = {"protocol": 2, "socket_connect_timeout": TIMEOUT_SECONDS}


class _Link:
    """The client for one event loop."""

    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.client: Redis | RedisCluster | None = None
        # The cluster client raises when it runs out of connections; this makes callers wait.
        self.turns = asyncio.Semaphore(_CONNECTIONS)

    async def connect(self) -> Redis | RedisCluster:
        client = await _open_client()
        if self.client is None:
            self.client = client
        else:
            await client.aclose()
        return self.client


_link: _Link | None = None
_last_warning = float("-inf")


def _current_link() -> _Link:
    global _link
    if _link is None or _link.loop is not asyncio.get_running_loop():
        _link = _Link()
    return _link


async def _open_client() -> Redis | RedisCluster:
    # One retry replaces a connection that a restart of Redis left dead in the pool.
    retry = Retry(NoBackoff(), 1, supported_errors=(RedisConnectionError,))
    pool = BlockingConnectionPool.from_url(
        settings.REDIS_URL,
        max_connections=_CONNECTIONS,
        retry=retry,
        socket_timeout=None,
        **_OPTIONS,
    )
    server = Redis.from_pool(pool)
    try:
        is_cluster = (await server.info("cluster")).get("cluster_enabled")
    except BaseException:
        await server.aclose()
        raise
    if not is_cluster:
        return server
    await server.aclose()
    return RedisCluster.from_url(
        settings.REDIS_URL, require_full_coverage=False, socket_timeout=1.5, **_OPTIONS
    )


async def call(*command: Argument) -> Any:
    """Run one command, whose keys share a slot."""
    link = _current_link()
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS), link.turns:
            client: Any = link.client or await link.connect()
            return await client.execute_command(*command)
    except NoScriptError:
        raise
    except FAILURES as error:
        warn_of(error)
        raise UnavailableError from error


async def get_many(keys: Sequence[str]) -> list[bytes | None]:
    """The values of keys in any slots. A key that holds no string reads as missing."""
    if not keys:
        return []
    if isinstance(_current_link().client, Redis):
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
    if isinstance(client, RedisCluster):
        node, address = random.choice(client.get_nodes()), urlsplit(url)
        login, at, _ = address.netloc.rpartition("@")
        host = f"[{node.host}]" if ":" in node.host else node.host
        url = address._replace(netloc=f"{login}{at}{host}:{node.port}").geturl()
    # No retries: the caller must learn of each reconnection, since messages were lost.
    listener: Redis = Redis.from_url(
        url, retry=Retry(NoBackoff(), 0), socket_timeout=None, **_OPTIONS
    )
    return listener


async def close() -> None:
    link = _current_link()
    client, link.client = link.client, None
    if client is not None:
        await client.aclose()


def warn_of(error: BaseException) -> None:
    """Log an outage now and then, and not once for each command that it fails."""
    global _last_warning
    if time.monotonic() - _last_warning >= _SECONDS_BETWEEN_WARNINGS:
        _last_warning = time.monotonic()
        log.warning("Redis is unavailable: %s", str(error) or "it did not answer in time")


def pairs(flat: Sequence[bytes]) -> list[tuple[str, bytes]]:
    """The fields and values of a hash, or members and scores, as a script returns them."""
    return [(name.decode(), value) for name, value in zip(flat[::2], flat[1::2], strict=True)]
