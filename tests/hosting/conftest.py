import pytest

from tests.hosting.playing import Player
from tests.support.site import Site


@pytest.fixture
def own_site():
    """A site to break, with a secret key of its own making as on a first run."""
    with Site(env={"GOLF_SECRET_KEY": ""}) as site:
        yield site


@pytest.fixture
def new_player():
    """`new_player(site)` is three moves into deal 2."""
    players = []

    def make(site, **options):
        players.append(Player(site, **options))
        return players[-1]

    yield make
    for player in players:
        player.socket.close()
