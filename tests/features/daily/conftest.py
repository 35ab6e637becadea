from datetime import UTC, datetime

import pytest
from msgspec.structs import replace

from game.engine.rules import DAILY_RULES
from game.features.daily.store import day_key
from game.model.days import ONE_DAY
from game.store import codec
from tests.features.daily.playing import DEAL, Regular
from tests.known import known_game
from tests.support.stored import redis_of


@pytest.fixture
async def monday(services):
    """Midnight UTC at the start of a week whose leaderboards are empty."""
    async for found in services.redis.scan("golf:{d:2041-*"):
        await services.redis.call("DEL", *found)
    return datetime(2041, 1, 7, tzinfo=UTC)


@pytest.fixture
def player(caller):
    return Regular(caller)


@pytest.fixture
def dealt(clocked):
    """`clocked`, with the known deal, so that the solver is not needed."""
    deal = replace(DEAL, par=known_game()["score"])
    with redis_of(clocked) as redis:
        for rules in DAILY_RULES:
            for day in (clocked.today, clocked.noon.date() + ONE_DAY):
                redis.set(day_key(day, rules, "deal"), codec.encode(deal))
    return clocked
