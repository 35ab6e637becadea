from datetime import UTC, datetime, timedelta

from game.features.activity.counting import keys_of_last
from game.model import days
from tests.support.in_process import days_kept, deal, move, new_caller


async def test_each_player_who_moves_counts_once_a_day_and_once_a_week(services, clock):
    def last(day_count):
        return keys_of_last(day_count, days.day_of(clock()))

    async def counts():
        return [await services.redis.call("PFCOUNT", *last(n)) for n in (1, 7)]

    # A week in which no other test plays.
    clock.set(datetime(2047, 5, 6, 23, 59, tzinfo=UTC))
    # Fixed ids, since two random ones can fall in the same register.
    regular, visitor, once = (new_caller(services, digit * 32) for digit in "789")
    await deal(visitor)
    game = await move(regular, await deal(regular), "draw", "draw")
    await move(once, await deal(once), "draw")
    assert await counts() == [2, 2]
    assert await days_kept(services, *last(1)) == 8

    clock.advance(timedelta(minutes=2))
    await move(regular, game, "draw")
    assert await counts() == [1, 2]
    clock.advance(timedelta(days=6))
    assert await counts() == [0, 1]
