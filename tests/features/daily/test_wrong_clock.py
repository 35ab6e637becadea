"""Once a wrong clock is right again, so is the daily."""

from datetime import UTC, datetime, timedelta

import pytest

from game.engine.rules import Rules
from game.features.daily.store import day_key
from game.model.errors import NotAllowedError
from game.players import account, erasing
from tests.support.in_process import days_kept

DAY, HOUR, MINUTE = timedelta(days=1), timedelta(hours=1), timedelta(minutes=1)
UNSET = datetime(1970, 1, 1, 0, 1, tzinfo=UTC)
AHEAD = [datetime(2041, 2, 7, 12, tzinfo=UTC), datetime(2053, 1, 7, 12, tzinfo=UTC)]
ahead = pytest.mark.parametrize("wrong", AHEAD, ids=["31 days", "12 years"])
any_wrong = pytest.mark.parametrize("wrong", [*AHEAD, UNSET], ids=["31 days", "12 years", "1970"])


@pytest.fixture
def noon(monday, clock):
    clock.set(monday + 12 * HOUR)
    return monday + 12 * HOUR


async def test_a_days_keys_last_by_uptime(player, noon, services):
    await player.play()

    keys = [
        day_key(noon.date(), Rules.CLASSIC, part) for part in ("clean", "open", "tally", "deal")
    ]
    assert [await days_kept(services, key) for key in keys] == [35, 35, 400, 400]
    assert [await services.redis.call("TTL", key) for key in keys] == [-1] * 4


@ahead
async def test_a_daily_from_the_future_spoils_no_streak(player, clock, noon, wrong):
    await player.play()
    clock.set(wrong)
    await player.play()

    clock.set(noon + DAY)
    await player.play()

    progress = await player.progress()
    assert await player.streaks() == await player.streaks("Asia/Tokyo") == (2, 2)
    assert [day["date"] for day in progress["days"]] == [noon.date(), noon.date() + DAY]
    clock.advance(3 * DAY)
    assert await player.streaks() == (0, 0)


@ahead
async def test_streaks_go_on_after_a_reset_in_the_future(player, clock, noon, wrong):
    await player.play()
    clock.set(wrong)
    await account.reset_statistics(player.caller)

    clock.set(noon + DAY)
    await player.play()

    assert await player.streaks() == (1, 1)


@ahead
async def test_todays_daily_is_ranked_though_it_was_opened_too_late(player, clock, noon, wrong):
    clock.set(wrong)
    assert not (await player.open(day=noon.date())).ranked

    clock.set(noon)
    await player.play()

    assert (await player.standing(noon.date())).you.clean.rank == 1


@any_wrong
@pytest.mark.parametrize("when", ["first move", "finish"])
async def test_a_games_time_is_what_its_own_clock_counted(player, clock, noon, wrong, when):
    await player.open()
    clock.set(wrong if when == "first move" else noon)
    await player.draw()
    clock.advance(MINUTE)
    await player.draw()

    clock.set(wrong if when == "finish" else noon)
    await player.lose()

    clock.set(noon)
    (entry,) = await player.entries()
    assert entry.best.time_ms == 60_000
    assert await player.streaks() == (1, 0)


async def test_1970_has_no_daily_and_takes_nothing_away(player, clock, noon):
    await player.play()
    before = await player.progress()

    clock.set(UNSET)
    with pytest.raises(NotAllowedError, match="clock_unset"):
        await player.open()
    assert (await player.progress())["days"] == []

    clock.set(noon)
    assert await player.progress() == before


@any_wrong
async def test_an_erase_finds_every_leaderboard_whatever_the_clock(player, clock, noon, wrong):
    played = [await player.play()]
    clock.set(AHEAD[0])
    played.append(await player.play())

    clock.set(wrong)
    await erasing.erase(player.caller)

    assert [(await player.other().standing(day)).open for day in played] == [[], []]
