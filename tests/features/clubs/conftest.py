import pytest

from tests.features.clubs.members import MONDAY_NOON, Member


@pytest.fixture
def founder(caller, clock):
    clock.set(MONDAY_NOON)
    return Member(caller)


@pytest.fixture
async def code(founder):
    return await founder.start()
