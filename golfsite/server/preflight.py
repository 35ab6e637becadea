"""Checks before the first worker starts: stop for what cannot work, warn of what may lose games."""

import logging
import threading
import time
from collections.abc import Sequence

import redis
from django.conf import settings

from golfsite import assets, folders
from golfsite.errors import SetupError
from golfsite.external import durability, nodes, rights

logger = logging.getLogger("golfsite.serve")

RETRY_SECONDS = 1


def run() -> None:
    if settings.GOLF_STORED_SECRET:
        folders.stored_secret(settings.GOLF_DATA_DIR)
    if not settings.DEBUG:
        assets.prepare_builds()
    assets.prepare_translations()
    for warning in _setting_warnings():
        logger.warning("%s", warning)
    urls = settings.REDIS_URLS
    if not settings.GOLF_EMBEDDED_REDIS and not check_external_redis(urls):
        # It may be starting too, and the site recovers by itself when it has.
        logger.warning("Games must wait until Redis answers.")
        threading.Thread(target=_check_once_it_answers, args=[urls], daemon=True).start()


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


def check_external_redis(urls: Sequence[str]) -> bool:
    """Returns whether any node answered. Raises if the site could never work with one."""
    answering, failures = nodes.find(urls)
    for failure in failures:
        logger.warning("%s", failure)
    for node in answering:
        try:
            rights.require(node)
            for warning in durability.warnings(node):
                logger.warning("%s", warning)
        except redis.RedisError as error:
            logger.warning("Could not check Redis at %s: %s", nodes.address_of(node.url), error)
    return bool(answering)


def _check_once_it_answers(urls: Sequence[str]) -> None:
    """The site is serving by now, so a problem can only be logged."""
    try:
        while not nodes.find(urls)[0]:
            time.sleep(RETRY_SECONDS)
        check_external_redis(urls)
    except SetupError as error:
        logger.error("%s", error)
