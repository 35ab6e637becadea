"""Find the Redis settings that can lose games."""

import contextlib
import logging
from typing import Any

import redis
from django.conf import settings

from golfsite.errors import SetupError
from golfsite.external.nodes import address_of, connect

logger = logging.getLogger("golfsite.serve")


def require(url: str) -> None:
    """Refuse a server that may lose data, or only warn of it if GOLF_REDIS_CHECKS is off."""
    subject = f"Redis at {address_of(url)}, in REDIS_URL,"
    with connect(url) as client:
        problems = [f"{subject} {problem}" for problem in _problems(client)]
        if problems and settings.GOLF_REDIS_CHECKS:
            problems.append("To go on although games may be lost, set GOLF_REDIS_CHECKS=off.")
            raise SetupError("\n".join(problems))
        # CONFIG shows passwords, so the documented user may not run it.
        with contextlib.suppress(redis.ResponseError):
            config: Any = client.config_get("appendfsync")
            if not problems and (policy := config.get("appendfsync", "always")) != "always":
                problems.append(
                    f"{subject} has appendfsync {policy}, so a power cut can lose its latest "
                    "confirmed moves. With appendfsync always it cannot."
                )
    for problem in problems:
        logger.warning("%s", problem)


def _problems(client: redis.Redis) -> list[str]:
    facts: Any = {}
    with contextlib.suppress(redis.ResponseError):
        facts = client.info()
    if not {"maxmemory_policy", "aof_enabled"} <= facts.keys():
        return ["cannot be asked whether it keeps its data. Give the user the right +info."]
    problems = []
    if facts["maxmemory_policy"] != "noeviction":
        problems.append(
            f"evicts keys when full (maxmemory-policy {facts['maxmemory_policy']}), which can "
            "delete games and statistics. Set maxmemory-policy to noeviction."
        )
    if not facts["aof_enabled"]:
        problems.append(
            "has no AOF, so a crash loses every move since its last snapshot. "
            "Set appendonly yes and appendfsync always."
        )
    return problems
