"""What hosting asks of a site's keys as a whole, in any Redis."""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any

import msgspec
import redis

from game.store.expiry import KEYS_WITH_A_TTL
from golfsite.errors import SetupError
from golfsite.external import nodes

Client = redis.Redis | redis.RedisCluster

# The database may be shared with other programs.
OUR_KEYS = "golf:*"
# A hash of facts about the data itself.
SITE_KEY = "golf:site"
# Exists from the start of a restore to its end.
RESTORING_KEY = "golf:restoring"
SCAN_COUNT = 1000
REDIS_ERRORS = (redis.RedisError, redis.exceptions.RedisClusterException)

# What a site stores before anyone plays. A visitor's own keys are judged by their player document.
_MADE_BY_ANY_START = re.compile(
    rb"golf:(site|uptime|eras|daily-|limit:|worker:|transfer:|ready:|\{[dp]:|\{activity"
    rb"|\{[^}]*\}:expiry)"
)


class _Player(msgspec.Struct):
    kept: bool = False


@contextmanager
def connect(urls: Sequence[str]) -> Iterator[Client]:
    """A client for the length of a command. Redis's errors become SetupError."""
    answering, failures = nodes.find(urls)
    if not answering:
        raise SetupError("\n".join(failures))
    try:
        with closing(client_of(answering[0])) as client:
            yield client
    except REDIS_ERRORS as error:
        raise SetupError(f"Redis failed: {error}") from None


def client_of(node: nodes.Node) -> Client:
    kind = redis.RedisCluster if node.is_cluster else redis.Redis
    return kind.from_url(node.url, socket_timeout=60, socket_connect_timeout=5)


def all_keys(client: Client) -> Iterator[bytes]:
    """A key may come twice."""
    return client.scan_iter(OUR_KEYS, SCAN_COUNT)


def fact(client: Client, name: str) -> str | None:
    value: Any = client.hget(SITE_KEY, name)
    return value.decode() if value else None


def is_short_lived(key: bytes) -> bool:
    """Whether its TTL is meant in real time. Any other TTL was set by release 1.0 or 1.1."""
    return key.decode(errors="replace").startswith(KEYS_WITH_A_TTL)


def is_empty(client: Client) -> bool:
    """Whether nobody has played. A key that is unknown or unreadable counts as someone's."""
    return all(
        _is_visitor(client.get(key)) if key.endswith(b"}:player") else _MADE_BY_ANY_START.match(key)
        for key in all_keys(client)
    )


def require_no_unfinished_restore(client: Client) -> None:
    if client.exists(RESTORING_KEY):
        raise SetupError(
            "A restore into this Redis has not finished, so it holds only a part of the games. "
            "Run `golf restore` again."
        )


def _is_visitor(document: Any) -> bool:
    try:
        return document is None or not msgspec.json.decode(document, type=_Player).kept
    except (msgspec.DecodeError, UnicodeDecodeError):
        return False
