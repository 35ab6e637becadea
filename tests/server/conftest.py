from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from itertools import count

import pytest
from django.contrib.sessions.backends.signed_cookies import SessionStore
from django.test import override_settings
from redis import Redis

from tests.support.client import Player
from tests.support.site import SECRET_KEY, Site


@pytest.fixture
def open_socket():
    """Opens a socket for a player, or for a new player of a site, and closes it afterwards."""
    with ExitStack() as stack:

        def open_for(who):
            player = who if isinstance(who, Player) else Player(who)
            socket = stack.enter_context(player.socket())
            socket.player = player
            return socket

        yield open_for


@pytest.fixture
def tab(site, open_socket):
    return open_socket(site)


@pytest.fixture(scope="session")
def second_machine(site):
    """Another server on the same Redis as `site`."""
    with Site(redis_url=site.redis_url) as running:
        yield running


@pytest.fixture(scope="session")
def _clocked_site():
    with Site(clock=True) as running:
        yield running


_fresh_days = (datetime(2031, 1, 1, 12, tzinfo=UTC) + timedelta(days=n) for n in count())


@pytest.fixture
def clocked(_clocked_site):
    """A site whose clock can be set. It starts at `noon` of a day that nobody has played."""
    _clocked_site.noon = next(_fresh_days)
    _clocked_site.today = str(_clocked_site.noon.date())
    _clocked_site.set_time(_clocked_site.noon)
    return _clocked_site


def redis_of(site):
    return Redis.from_url(site.redis_url, decode_responses=True, protocol=2)


def id_of(player):
    with override_settings(SECRET_KEY=SECRET_KEY):
        return SessionStore(player.cookie)["player"]
