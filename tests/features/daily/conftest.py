from datetime import UTC, datetime, timedelta
from itertools import count

import pytest

from tests.features.daily.playing import Regular

# Mondays that no other test plays on.
_mondays = (datetime(2041, 1, 7, tzinfo=UTC) + timedelta(weeks=2 * n) for n in count())


@pytest.fixture
def monday():
    """Midnight UTC at the start of a fortnight of the test's own."""
    return next(_mondays)


@pytest.fixture
def player(caller):
    return Regular(caller)
