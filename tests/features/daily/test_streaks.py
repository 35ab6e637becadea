from datetime import UTC, date, datetime, timedelta

import pytest

from game.engine.rules import Rules
from game.features.daily import calendar, streaks
from game.features.daily.model import DayEntry
from game.features.daily.summary import Summary
from game.model.days import end_ms
from game.model.result import Result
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

    for zone in (None, UTC):
        found = streaks.streak(ranges, entries, zone, now_ms)
        assert (found.current, found.best) == (current, best)


@pytest.mark.parametrize(
    ("played", "current", "best", "rest_days", "rested"),
    [
        ("xxxxxx-x", 1, 6, 0, []),
        ("xxxxxxx.", 7, 7, 1, []),
        ("xxxxxxx-.", 7, 7, 0, [8]),
        ("xxxxxxx-x", 8, 8, 0, [8]),
        ("xxxxxxx--.", 0, 7, 0, []),
        ("xxxxxxx-x-x", 1, 8, 0, [8]),
        ("xxxxxxxxx-xxxxx", 14, 14, 1, [10]),
        ("x" * 22 + "--.", 22, 22, 0, [23, 24]),
        ("x" * 22 + "---x", 1, 22, 0, []),
    ],
)
async def test_rest_days_cover_missed_ones(player, clock, played, current, best, rest_days, rested):
    """A month from its 1st: x is played, - is missed, and . is today, not played yet."""
    clock.set(datetime(2042, 3, len(played), 12, tzinfo=UTC))
    await store(player, [date(2042, 3, n) for n, mark in enumerate(played, 1) if mark == "x"])

    found = await player.progress("UTC")

    assert found["played_streak"] == {"current": current, "best": best}
    assert (found["rest_days"], [day.day for day in found["rested"]]) == (rest_days, rested)
    assert bool(found["just_rested"]) == (len(played) - 1 in rested)
    assert found["milestone"] == (14 if current == 14 else None)
    assert found["waiting"] == (["relaxed"] if played[-1] == "x" else ["classic", "relaxed"])
    assert found["dates_played"] == played.count("x")


@pytest.mark.parametrize(
    ("played", "ended"),
    [
        ("xxxxxxx-.", None),
        ("xxxxxxx--.", (7, 7)),
        ("xxx-x", (3, 3)),
        ("xxx" + "-" * 20 + ".", (3, 3)),
        ("xxx-xx", None),
        ("xxx-x-.", None),
    ],
)
async def test_an_ended_streak_is_told_until_the_next_has_two_days(player, clock, played, ended):
    clock.set(datetime(2042, 3, len(played), 12, tzinfo=UTC))
    await store(player, [date(2042, 3, n) for n, mark in enumerate(played, 1) if mark == "x"])

    found = (await player.progress("UTC"))["ended_streak"]

    assert (found and (found.days, found.last.day)) == ended


async def test_a_streak_has_not_ended_while_yesterdays_open_deal_can_mend_it(player, clock):
    await store(player, [date(2042, 3, 1), date(2042, 3, 2)])
    clock.set(datetime(2042, 3, 3, 23, tzinfo=UTC))
    await player.open("UTC")
    clock.advance(timedelta(hours=2))
    await player.play("UTC")
    assert (await player.progress("UTC"))["ended_streak"] is None

    clock.advance(timedelta(hours=2))
    assert (await player.progress("UTC"))["ended_streak"].days == 2


async def test_a_medal_goes_by_the_days_cleared_and_outlasts_a_reset(player, clock):
    clock.set(datetime(2042, 5, 1, 12, tzinfo=UTC))
    cleared = {1: 9, 2: 28, 3: 30, 4: 9}
    await store(
        player, [date(2042, m, n + 1) for m, count in cleared.items() for n in range(count)]
    )
    await player.play(day="2042-04-20")
    await account.reset_statistics(player.caller)

    months = (await player.progress())["months"].values()

    assert [month["medal"] for month in months] == [None, "gold", "silver", "bronze"]


async def store(player, dates):
    cleared = {"ranked": True, "played_in_time": True, "counted_in": 1, "best": Result(0, 600, 1)}
    entries = [
        DayEntry(date=d, rules=Rules.CLASSIC, day_ends_ms=end_ms(d), **cleared) for d in dates
    ]
    await player.caller.transact(lambda tx: calendar.put(tx, *entries))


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
