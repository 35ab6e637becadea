import pytest

from game.engine.rules import Rules
from game.features.rounds import joining
from game.features.rounds.computers import RoundComputers
from tests.support.in_process import new_caller


@pytest.fixture(autouse=True)
def _no_coach_in_process(monkeypatch):
    monkeypatch.setattr(RoundComputers, "play_ahead", lambda *_: [])


@pytest.fixture
async def code(caller):
    return await joining.start(caller, "c1", Rules.CLASSIC, 1)


@pytest.fixture
def guest(services, code):
    async def join():
        player = new_caller(services)
        await joining.join(player, code)
        return player

    return join
