import pytest

from golfsite.embedded.server import running
from tests.hosting.playing import Player
from tests.support.site import Site

ODD_NAME = "a 50% 'odd' é#?"


@pytest.fixture(scope="session")
def second_site(tmp_path_factory):
    data = tmp_path_factory.mktemp("s") / ODD_NAME
    with Site(data_dir=data, env={"GOLF_SECRET_KEY": "", "GOLF_LOG_LEVEL": "debug"}) as site:
        yield site


@pytest.fixture
def breakable_site(second_site):
    """A running site to stop or kill, with a secret key of its own making as on a first run.

    Tests share it, since each one starts it again anyway. Its data must stay usable. It has an
    awkward data folder and logs at debug level, so that those need no site of their own.
    """
    if not second_site.processes():
        second_site.start()
    return second_site


@pytest.fixture
def private_redis(tmp_path):
    """The Redis of the data folder `tmp_path / "data"`, with no site in front of it."""
    with running(tmp_path / "data") as server:
        yield server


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
