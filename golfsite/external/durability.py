"""Warn of Redis settings that can lose games."""

import contextlib
from typing import Any, cast

import redis

from golfsite.external.nodes import Node, address_of, connect


def warnings(node: Node) -> list[str]:
    facts, found = _facts(node), []
    policy = facts.get("maxmemory_policy", "noeviction")
    if policy != "noeviction":
        found.append(
            f"evicts keys when full (maxmemory-policy {policy}), which deletes games and "
            "statistics. Set maxmemory-policy to noeviction."
        )
    if facts.get("aof_enabled") == 0:
        found.append(
            "has no AOF, so a crash loses every move since its last snapshot. "
            "Set appendonly yes and appendfsync always."
        )
    elif facts.get("appendfsync", "always") != "always":
        found.append(
            f"has appendfsync {facts['appendfsync']}, so a power cut can lose its latest "
            "confirmed moves. With appendfsync always it cannot."
        )
    return [f"Redis at {address_of(node.url)}, in REDIS_URL, {problem}" for problem in found]


def _facts(node: Node) -> dict[str, Any]:
    """Whatever this user may read. INFO and CONFIG are often forbidden."""
    facts: dict[str, Any] = {}
    with connect(node.url) as client:
        with contextlib.suppress(redis.ResponseError):
            facts |= client.info()
        with contextlib.suppress(redis.ResponseError):
            facts |= cast(dict[str, Any], client.config_get("appendfsync"))
    return facts
