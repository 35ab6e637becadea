from datetime import UTC, date, datetime, timedelta

import pytest

from game.engine.rules import Rules
from game.features.daily import streaks
from game.features.daily.model import DayEntry
from game.features.daily.summary import Summary
from game.model.days import end_ms
from game.players import account


@pytest.mark.parametrize(
    ("cleared", "now", "current", "best"),
    [
        ("", "2027-03-01T12:00Z", 0, 0),
        ("2027-02-28 2027-03-01", "2027-03-01T12:00Z", 2, 2),
        ("2028-02-28 2028-03-01", "2028-03-01T12:00Z", 1, 1),
        ("2028-02-28 2028-02-29 2028-03-01", "2028-03-02T23:59Z", 3, 3),
        ("2027-12-30 2027-12-31", "2028-01-02T01:59Z", 2, 2),
        ("2027-12-30 2027-12-31", "2028-01-02T02:00Z", 0, 2),
        ("2027-12-30 2027-12-31", "2028-01-02T15:59+14:00", 2, 2),
        ("2027-12-30 2027-12-31", "2028-01-01T14:00-12:00", 0, 2),
        ("2027-03-26 2027-03-27 2027-03-28 2027-03-30", "2027-03-30T00:00Z", 1, 3),
    ],
)
def test_streaks_follow_utc_days(cleared, now, current, best):
    entries = [
        DayEntry(
            date=day, rules=Rules.CLASSIC, ranked=True, day_ends_ms=end_ms(day), played_in_time=True
        )
        for day in map(date.fromisoformat, cleared.split())
    ]
    now_ms = int(datetime.fromisoformat(now).timestamp() * 1000)
    ranges = Summary.of(entries, None).played

    assert streaks.streak(ranges, entries, None, now_ms) == (current, best)
    assert streaks.streak(ranges, entries, UTC, now_ms) == (current, best)


async def test_turning_up_makes_a_streak_and_clearing_makes_another(player, clock):
    for finish in (player.win, player.lose, player.draw, player.win):
        clock.advance(timedelta(days=1))
        await player.open()
        await finish()

    assert await player.streaks() == (4, 1)


async def test_a_deal_opened_on_its_day_and_first_played_later_is_no_streak_day(player, clock):
    await player.open()
    clock.advance(timedelta(hours=14))
    await player.win()

    (day,) = (await player.progress())["days"]
    assert await player.streaks() == (0, 0)
    assert (day["played_in_time"], day["best_in_time"], day["best"].cards_left) == (False, None, 0)


async def test_a_reset_clears_the_streaks_and_their_marks_and_keeps_the_results(player, clock):
    await player.play()
    clock.advance(timedelta(days=1))
    await account.reset_statistics(player.caller)
    assert await player.streaks() == (0, 0)

    await player.play()

    days = (await player.progress())["days"]
    assert await player.streaks() == (1, 1)
    assert [
        (day["in_played_streak"], day["in_streak"], day["cleared_in_time"]) for day in days
    ] == [
        (False, False, True),
        (True, True, True),
    ]
