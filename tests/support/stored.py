"""A look behind a running site, at what it has stored."""

from django.contrib.sessions.backends.signed_cookies import SessionStore
from django.test import override_settings
from redis import Redis

from tests.support.site import SECRET_KEY


def redis_of(site):
    """It reads text. The bytes of a packed value come as lone surrogates, and go back whole."""
    return Redis.from_url(
        site.redis_url, decode_responses=True, encoding_errors="surrogateescape", protocol=2
    )


def id_of(player):
    with override_settings(SECRET_KEY=SECRET_KEY):
        return SessionStore(player.cookie)["player"]
