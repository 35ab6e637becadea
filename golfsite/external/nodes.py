"""Find out which of the servers in REDIS_URL answer, and whether they belong together."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from golfsite.embedded.binary import MIN_VERSION
from golfsite.environment import bracketed
from golfsite.errors import SetupError


@dataclass(frozen=True)
class Node:
    url: str
    is_cluster: bool


def connect(url: str) -> redis.Redis:
    """A client that fails at once, without retrying."""
    return redis.Redis.from_url(
        url, socket_timeout=5, socket_connect_timeout=5, retry=Retry(NoBackoff(), 0)
    )


def address_of(url: str) -> str:
    """Where a URL leads, without its password."""
    parts = urlsplit(url)
    return parts.path if parts.scheme == "unix" else parts.netloc.rpartition("@")[2]


def find(urls: Sequence[str]) -> tuple[list[Node], list[str]]:
    """The nodes that answer, and a sentence on each of the others."""
    nodes, failures = [], []
    for url in urls:
        try:
            nodes.append(_greet(url))
        except redis.AuthenticationError:
            raise SetupError(
                f"Redis at {address_of(url)} refused the user name or password in REDIS_URL."
            ) from None
        except (redis.ConnectionError, redis.TimeoutError) as error:
            failures.append(f"Redis at {address_of(url)}, in REDIS_URL, does not answer: {error}")
        except (redis.RedisError, ValueError, TypeError) as error:
            raise SetupError(f"REDIS_URL cannot be used: {error}") from None
    if len(urls) > 1:
        _require_one_cluster(nodes)
    return nodes, failures


def members(node: Node) -> list[Node]:
    """Every server of a node's cluster, with the same user."""
    url = urlsplit(node.url)
    user, at, _address = url.netloc.rpartition("@")
    addresses = {
        f"{bracketed(host.decode() if host else url.hostname or '')}:{port}"
        for host, port, *_ in _slot_holders(node)
    }
    return [Node(url._replace(netloc=user + at + each).geturl(), True) for each in addresses]


def _greet(url: str) -> Node:
    # HELLO, because every ACL user may send it, and INFO counts as dangerous.
    with connect(url) as client:
        reply: Any = client.execute_command("HELLO")
    hello = reply if isinstance(reply, dict) else dict(zip(reply[::2], reply[1::2], strict=True))
    version = hello[b"version"].decode()
    if int(version.partition(".")[0]) < MIN_VERSION:
        raise SetupError(f"REDIS_URL names Redis {version}; {MIN_VERSION} or later is needed.")
    return Node(url, is_cluster=hello[b"mode"] == b"cluster")


def _require_one_cluster(nodes: list[Node]) -> None:
    """Unrelated servers, tried in turn, would each get some of the players."""
    rule = "REDIS_URL may list several servers only if they are nodes of one cluster"
    for node in nodes:
        if not node.is_cluster:
            raise SetupError(f"{rule}, and {address_of(node.url)} is not in a cluster.")
    clusters = [(node, ids) for node in nodes if (ids := {m[2] for m in _slot_holders(node)})]
    for node, ids in clusters[1:]:
        if ids.isdisjoint(clusters[0][1]):
            first, other = address_of(clusters[0][0].url), address_of(node.url)
            raise SetupError(f"{rule}, and {first} and {other} are in different clusters.")


def _slot_holders(node: Node) -> list[Any]:
    """Each primary's and replica's host, port and id.

    Empty if the node will not say. A missing right is reported with the other rights.
    """
    try:
        with connect(node.url) as client:
            ranges: Any = client.execute_command("CLUSTER", "SLOTS")
    except redis.RedisError:
        return []
    return [holder for _first, _last, *holders in ranges for holder in holders]
