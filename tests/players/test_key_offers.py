"""When a recovery key is suggested."""

from datetime import timedelta

from game.players import key_offers, logins
from tests.support.in_process import deal, new_caller


async def days_with_an_offer(services, clock, player_id, days):
    """On each day, two devices end a game."""
    offered = []
    for day in range(1, days + 1):
        for _ in range(2):
            if await key_offers.note_day_of_play(new_caller(services, player_id)):
                offered.append(day)
        clock.advance(timedelta(days=1))
    return offered


async def test_on_the_third_day_and_a_month_later_and_never_again(services, clock, caller):
    await deal(caller)

    assert await days_with_an_offer(services, clock, caller.player_id, 70) == [3, 33]


async def test_never_to_a_player_who_has_one(services, clock, caller):
    await logins.new_key(caller)

    assert await days_with_an_offer(services, clock, caller.player_id, 4) == []
