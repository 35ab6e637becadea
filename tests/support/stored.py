"""A look behind a running site, at what it has stored."""

from django.contrib.sessions.backends.signed_cookies import SessionStore
from django.test import override_settings
from redis import Redis

from tests.support.site import SECRET_KEY


def redis_of(site):
    return Redis.from_url(site.redis_url, decode_responses=True, protocol=2)


def id_of(player):
    with override_settings(SECRET_KEY=SECRET_KEY):
        return SessionStore(player.cookie)["player"]
