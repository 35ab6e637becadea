import pytest

from game.store import keys
from tests.features.clubs.members import MONDAY_NOON, Member


@pytest.fixture
async def founder(caller, clock):
    # Other tests have set the clock back and forth on this Redis.
    await caller.services.redis.call("DEL", keys.UPTIME)
    clock.set(MONDAY_NOON)
    return Member(caller)


@pytest.fixture
async def code(founder):
    return await founder.start()


@pytest.fixture
async def leader(founder, code):
    """Bo leads the first week, and will end it on 59. Ann, the founder, will end it on 70."""
    await founder.named("Ann")
    await founder.open()
    await founder.lose()
    member = await (await founder.invite(code)).named("Bo")
    await member.play()
    return member
