"""A look behind a running site, at what it has stored."""

import re

from django.test import override_settings
from redis import Redis

from game.store import expiry
from game.web import cookie
from tests.support.site import SECRET_KEY

SHORT_LIVED = re.compile(r"golf:(limit|ready|transfer|worker):")
SITE_WIDE = re.compile(r"golf:(site|uptime|erasures|\{.*\}:expiry)")


def redis_of(site):
    """It reads text. The bytes of a packed value come as lone surrogates, and go back whole."""
    return Redis.from_url(
        site.redis_url, decode_responses=True, encoding_errors="surrogateescape", protocol=2
    )


def id_of(player):
    with override_settings(SECRET_KEY=SECRET_KEY):
        return cookie.credential_in(player.cookies).player


def keys_with_a_ttl(redis):
    """Those that a wrong clock could remove, other than the ones that nobody would miss."""
    return [key for key in redis.scan_iter() if redis.ttl(key) >= 0 and not SHORT_LIVED.match(key)]


def unlisted_keys(redis):
    """Those that would never be removed, other than the few that are about the whole site."""
    return [
        key
        for key in redis.scan_iter()
        if redis.ttl(key) == -1
        and not SITE_WIDE.fullmatch(key)
        and redis.zscore(*expiry.locate(key)) is None
    ]
