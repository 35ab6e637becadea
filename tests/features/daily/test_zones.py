from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from game.engine.rules import Rules
from game.model import days
from game.model.errors import BadMessageError, NotAllowedError
from game.store import keys

DAY, HOUR, MS = timedelta(days=1), timedelta(hours=1), timedelta(milliseconds=1)
FIRST, LAST = "Pacific/Kiritimati", "Etc/GMT+12"
LOS_ANGELES, AUCKLAND = "America/Los_Angeles", "Pacific/Auckland"
ZONES = [LAST, LOS_ANGELES, "America/St_Johns", None, "Asia/Kathmandu", "Pacific/Chatham", FIRST]


def at(day, hour, zone):
    """That hour of the date on the zone's clocks, in UTC."""
    day = day.date() if isinstance(day, datetime) else day
    return datetime.combine(day, time(hour), ZoneInfo(zone or "UTC")).astimezone(UTC)


@pytest.mark.parametrize("zone", ZONES)
async def test_the_day_and_the_week_turn_at_the_players_midnight(player, clock, monday, zone):
    clock.set(at(monday, 0, zone) - MS)
    sunday = await player.play(zone)
    with pytest.raises(NotAllowedError, match="future_date"):
        await player.open(zone, monday.date())

    clock.advance(MS)

    assert (sunday, await player.play(zone)) == (monday.date() - DAY, monday.date())
    assert await player.streaks(zone) == (2, 2)
    latecomer = player.other()
    assert not (await latecomer.open(zone, sunday)).ranked


@pytest.mark.parametrize("zone", ZONES)
async def test_a_daily_is_ranked_until_two_hours_after_that_midnight(player, clock, monday, zone):
    late = player.other()
    clock.set(at(monday, 23, zone))
    await player.open(zone)
    await late.open(zone)

    clock.set(at(monday + DAY, 2, zone) - MS)
    await player.win()
    clock.advance(MS)
    await late.win()

    assert [row.you for row in (await player.standing(monday.date())).open] == [True]
    assert (await player.streaks(zone), await late.streaks(zone)) == ((1, 1), (0, 0))


@pytest.mark.parametrize("zone", ZONES)
async def test_a_streak_stands_until_the_next_day_can_no_longer_be_ranked(
    player, clock, monday, zone
):
    clock.set(at(monday, 8, zone))
    await player.play(zone)

    clock.set(at(monday + 2 * DAY, 2, zone) - MS)
    assert await player.streaks(zone) == await player.streaks() == (1, 1)
    clock.advance(MS)
    assert await player.streaks(zone) == await player.streaks() == (0, 0)


async def test_a_date_is_one_leaderboard_and_is_sealed_until_it_is_over_everywhere(
    player, clock, monday
):
    last = player.other()
    clock.set(at(monday, 0, FIRST))
    await player.play(FIRST)
    clock.set(at(monday, 23, LAST))
    await last.open(LAST)

    clock.set(at(monday + DAY, 2, LAST) - MS)
    await last.win()

    assert (await last.standing(monday.date())).players == 2
    assert player.game.kind.seal(clock())
    assert player.game.kind.seal(clock() + 1) is None


@pytest.mark.parametrize(
    ("zone", "change", "hours"),
    [
        (LOS_ANGELES, "2032-03-14", 23),
        (LOS_ANGELES, "2032-11-07", 25),
        ("Europe/Berlin", "2032-03-28", 23),
        ("Australia/Lord_Howe", "2032-04-04", 24.5),
        # These two change at midnight itself.
        ("America/Santiago", "2032-09-05", 23),
        ("America/Havana", "2032-11-07", 25),
    ],
)
async def test_daylight_saving_neither_skips_nor_repeats_a_day(player, clock, zone, change, hours):
    day, local = date.fromisoformat(change), ZoneInfo(zone)
    start_ms, end_ms = days.start_ms(day, local), days.end_ms(day, local)
    opened = []

    for now_ms in (start_ms - 1, start_ms, end_ms - 1, end_ms):
        clock.set(datetime.fromtimestamp(now_ms / 1000, UTC))
        opened.append(await player.play(zone))

    assert (end_ms - start_ms) / days.HOUR_MS == hours
    assert opened == [day - DAY, day, day, day + DAY]
    assert await player.streaks(zone) == (3, 3)
    assert (await player.entries())[1].day_ends_ms == end_ms


async def test_flying_east_over_the_date_line_keeps_the_streak_and_the_lost_date(
    player, clock, monday
):
    tuesday, wednesday = monday.date() + DAY, monday.date() + 2 * DAY
    clock.set(at(monday, 20, LOS_ANGELES))
    await player.play(LOS_ANGELES)

    clock.set(at(wednesday, 8, AUCKLAND))
    assert await player.streaks(AUCKLAND) == (1, 1)
    assert await player.play(AUCKLAND) == wednesday
    assert await player.streaks(AUCKLAND) == (2, 2)
    assert (await player.progress(AUCKLAND))["still_open"] == tuesday
    await player.play(AUCKLAND, tuesday)

    assert (await player.progress(AUCKLAND))["still_open"] is None
    assert await player.streaks(AUCKLAND) == (3, 3)
    assert (await player.standing(tuesday)).players == 1


async def test_a_day_missed_at_home_is_not_excused_by_travel(player, clock, monday):
    clock.set(at(monday, 20, LOS_ANGELES))
    await player.play(LOS_ANGELES)

    clock.set(at(monday + 2 * DAY, 2, LOS_ANGELES))
    await player.play(AUCKLAND)

    assert await player.streaks(AUCKLAND) == (1, 1)


async def test_flying_west_repeats_no_day(player, clock, monday):
    tuesday = monday.date() + DAY
    for day in (monday, tuesday):
        clock.set(at(day, 9, AUCKLAND))
        await player.play(AUCKLAND)

    again = await player.open(LOS_ANGELES)

    assert (again.date, player.game.was_won) == (monday.date(), True)
    assert (await player.open(LOS_ANGELES, tuesday)).date == tuesday
    assert await player.streaks(LOS_ANGELES) == (2, 2)
    clock.set(at(tuesday + DAY, 23, LOS_ANGELES))
    assert await player.streaks(LOS_ANGELES) == (2, 2)


async def test_a_streak_of_utc_days_carries_over_to_a_zone_where_it_is_tomorrow(
    player, clock, monday
):
    for day in (monday, monday + DAY):
        clock.set(at(day, 8, "Asia/Tokyo"))
        await player.play()

    clock.advance(DAY)

    assert await player.play("Asia/Tokyo") == monday.date() + 2 * DAY
    assert await player.streaks("Asia/Tokyo") == (3, 3)


async def test_a_game_taken_west_in_time_is_ranked_until_midnight_there(player, clock, monday):
    clock.set(at(monday, 9, "Europe/London"))
    await player.open("Europe/London")
    await player.draw()
    clock.set(at(monday, 14, LOS_ANGELES))
    await player.open(LOS_ANGELES)

    clock.set(at(monday, 23, LOS_ANGELES))
    await player.lose()

    assert (await player.standing(monday.date())).you.clean.rank == 1


@pytest.mark.parametrize("hours_after_midnight", [-1, 1], ids=["ran out", "never ranked"])
@pytest.mark.parametrize("game_expires", [False, True])
async def test_a_deal_learned_unranked_is_not_ranked_in_a_later_zone(
    player, clock, monday, hours_after_midnight, game_expires
):
    clock.set(at(monday + DAY, 0, FIRST) + hours_after_midnight * HOUR)
    await player.open(FIRST, monday.date())
    clock.set(at(monday + DAY, 3, FIRST))
    await player.lose()
    if game_expires:
        await player.services.redis.call("DEL", keys.game(player.id, player.game.id))

    assert await player.play(LAST) == monday.date()

    assert not player.is_ranked
    assert (await player.standing(monday.date())).players == 0


async def test_changing_zone_gives_no_second_clean_try(player, clock, monday):
    clock.set(at(monday, 23, FIRST))
    await player.open(FIRST)
    await player.lose()
    clock.advance(2 * HOUR)

    await player.play("Europe/London")

    standing = await player.standing(monday.date())
    assert [bool(row.cards_left) for row in standing.clean + standing.open] == [True, False]


@pytest.mark.parametrize("name", ["Mars/Olympus", "", "America", "utc ", "localtime", "x" * 999])
def test_an_unknown_zone_is_a_bad_message(name):
    with pytest.raises(BadMessageError, match="unknown_zone"):
        days.parse_zone(name)


@pytest.mark.usefixtures("dealt")
def test_the_socket_takes_a_zone_and_pages_take_any_date_that_has_begun(clocked, open_socket):
    tab, tomorrow = open_socket(clocked), clocked.noon.date() + DAY

    watched = tab.do("watch", zone=FIRST)
    board = tab.do("daily", rules=Rules.RELAXED, zone=FIRST)

    assert watched["today"] == watched["date"] == board["daily"]["date"] == str(tomorrow)
    assert watched["next_day_ms"] == at(tomorrow + DAY, 0, FIRST).timestamp() * 1000
    assert watched["ranked_until_ms"] == board["daily"]["ranked_until_ms"]
    assert tab.refusal("daily", rules="relaxed", zone="Mars/Olympus") == "bad_message"
    assert open_socket(clocked).refusal("watch", date=str(tomorrow)) == "not_allowed"
    paths = ["/daily/{}/", "/daily/{}/relaxed/", "/api/daily/{}/relaxed/"]
    statuses = [
        [tab.player.get(path.format(day)).status for path in paths]
        for day in (tomorrow, tomorrow + DAY)
    ]
    assert statuses == [[200, 200, 200], [404, 404, 403]]
