"""Limits are charged once, and only for work done."""

import asyncio

import pytest

from game.model import limits
from game.model.errors import BadMessageError, RateLimitedError
from game.players import account
from tests.support.in_process import deal, new_caller

OWN_GAMES, NETWORK_GAMES = limits.GAMES


@pytest.fixture
async def spent(services):
    services.rate_limits = True

    async def clear():
        if counters := await services.redis.call("KEYS", "golf:limit:*"):
            await services.redis.call("DEL", *counters)

    async def spent(limit):
        counters = await services.redis.call("KEYS", f"golf:limit:{limit.name}:*")
        return sum(map(int, await services.redis.get_many(counters)))

    await clear()
    yield spent
    await clear()


async def test_deals_that_collide_and_retry_are_charged_once_each(services, spent):
    first = new_caller(services)

    await asyncio.gather(*(deal(new_caller(services, first.player_id)) for _ in range(5)))

    assert [await spent(each) for each in (*limits.GAMES, limits.NEW_PLAYERS)] == [5, 5, 1]


async def test_a_deal_that_one_limit_refuses_is_charged_to_no_other(services, spent):
    caller = new_caller(services)
    await caller.limiter.spend([NETWORK_GAMES], NETWORK_GAMES.allowance)

    with pytest.raises(RateLimitedError):
        await deal(caller)

    assert (await spent(OWN_GAMES), await spent(limits.NEW_PLAYERS)) == (0, 0)


async def test_refused_work_is_refunded(services, spent):
    caller = new_caller(services)
    with pytest.raises(RateLimitedError):
        async with caller.limiter.charge(*limits.SEARCHES, cost=20):
            raise RateLimitedError("coach_busy")
    with pytest.raises(BadMessageError):
        await account.rename(caller, "x" * 99)

    assert [await spent(each) for each in (*limits.SEARCHES, limits.RENAMES)] == [0, 0, 0]
