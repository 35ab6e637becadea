"""Checks before the first worker starts: stop for what cannot work, warn of what may lose games."""

import contextlib
import logging
from typing import Any, cast

import redis
from django.conf import settings
from redis.backoff import NoBackoff
from redis.retry import Retry

from golfsite import assets, folders
from golfsite.embedded.binary import MIN_VERSION
from golfsite.errors import SetupError

logger = logging.getLogger("golfsite.serve")


def run() -> None:
    if settings.GOLF_STORED_SECRET:
        folders.stored_secret(settings.GOLF_DATA_DIR)
    if not settings.DEBUG:
        assets.prepare_builds()
    warnings = _setting_warnings()
    if not settings.GOLF_EMBEDDED_REDIS:
        warnings += redis_warnings(settings.REDIS_URL)
    for warning in warnings:
        logger.warning("%s", warning)


def _setting_warnings() -> list[str]:
    warnings = []
    for name, value in (
        ("GOLF_SECRET_KEY", settings.SECRET_KEY),
        ("GOLF_DAILY_SEED", settings.GOLF_DAILY_SEED),
    ):
        if value and len(value) < folders.MIN_SECRET_LENGTH:
            warnings.append(
                f"{name} is short enough to guess. For a public site, make one with: "
                "python3 -c 'import secrets; print(secrets.token_urlsafe(48))'"
            )
    if settings.GOLF_HTTPS and not settings.GOLF_TRUSTED_PROXIES:
        warnings.append(
            "GOLF_PUBLIC_URL is https but GOLF_TRUSTED_PROXIES is not set, so all players will "
            "share the proxy's address and its rate limits."
        )
    if not settings.GOLF_RATE_LIMITS:
        warnings.append("GOLF_RATE_LIMITS is off. That is for load tests only.")
    if settings.DEBUG:
        warnings.append(
            "GOLF_DEBUG is on: error pages show the code. That is for development only."
        )
    return warnings


def connect(url: str) -> redis.Redis:
    """A client that fails at once, for commands that have someone to tell."""
    return redis.Redis.from_url(
        url, socket_timeout=5, socket_connect_timeout=5, retry=Retry(NoBackoff(), 0)
    )


def redis_warnings(url: str) -> list[str]:
    """Look over an outside Redis. In a cluster this is the node that REDIS_URL names."""
    try:
        with connect(url) as client:
            client.ping()
            facts = _facts(client)
    except redis.AuthenticationError:
        raise SetupError("Redis refused the user name or password in REDIS_URL.") from None
    except (redis.ConnectionError, redis.TimeoutError) as error:
        # It may be starting too, and the site recovers by itself when it has.
        return [f"The Redis at REDIS_URL does not answer, and games must wait for it: {error}"]
    except (redis.RedisError, ValueError, TypeError) as error:
        raise SetupError(f"REDIS_URL cannot be used: {error}") from None
    version = str(facts.get("redis_version", MIN_VERSION))
    if int(version.partition(".")[0]) < MIN_VERSION:
        raise SetupError(f"REDIS_URL names Redis {version}; {MIN_VERSION} or later is needed.")
    warnings = []
    policy = facts.get("maxmemory_policy", "noeviction")
    if policy != "noeviction":
        warnings.append(
            f"The Redis at REDIS_URL evicts keys when full (maxmemory-policy {policy}), which "
            "deletes games and statistics. Set maxmemory-policy to noeviction."
        )
    if facts.get("aof_enabled") == 0:
        warnings.append(
            "The Redis at REDIS_URL has no AOF, so a crash loses every move since its last "
            "snapshot. Set appendonly yes and appendfsync always."
        )
    elif facts.get("appendfsync", "always") != "always":
        warnings.append(
            f"The Redis at REDIS_URL has appendfsync {facts['appendfsync']}, so a power cut can "
            "lose its latest confirmed moves. With appendfsync always it cannot."
        )
    return warnings


def _facts(client: redis.Redis) -> dict[str, Any]:
    """Managed services often forbid CONFIG, and some forbid INFO."""
    facts: dict[str, Any] = {}
    with contextlib.suppress(redis.ResponseError):
        facts |= client.info()
    with contextlib.suppress(redis.ResponseError):
        facts |= cast(dict[str, Any], client.config_get("appendfsync"))
    return facts
