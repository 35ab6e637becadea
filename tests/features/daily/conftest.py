from datetime import UTC, datetime, timedelta
from itertools import count

import pytest
from msgspec.structs import replace

from game.engine.rules import DAILY_RULES
from game.features.daily.store import day_key
from game.store import codec
from tests.features.daily.playing import DEAL, Regular
from tests.known import known_game
from tests.support.stored import redis_of

# Mondays that no other test plays on.
_mondays = (datetime(2041, 1, 7, tzinfo=UTC) + timedelta(weeks=2 * n) for n in count())


@pytest.fixture
def monday():
    """Midnight UTC at the start of a fortnight of the test's own."""
    return next(_mondays)


@pytest.fixture
def player(caller):
    return Regular(caller)


@pytest.fixture
def dealt(clocked):
    """`clocked`, with the known deal, since its date depends on which tests ran before."""
    deal = replace(DEAL, par=known_game()["score"])
    with redis_of(clocked) as redis:
        for rules in DAILY_RULES:
            redis.set(day_key(clocked.today, rules, "deal"), codec.encode(deal), ex=3600)
    return clocked
