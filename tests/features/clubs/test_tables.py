from datetime import UTC, date, datetime, timedelta

import pytest

from game.engine.rules import Rules
from game.features.clubs import membership, summaries
from game.features.clubs.model import MOST_MEMBERS
from game.features.daily import moderation
from game.players import account, erasing
from game.store import keys
from game.web.wording.catalog import encoder
from tests.features.clubs.members import MONDAY_NOON, WEEK_FINAL

DAY, HOUR, MS = timedelta(days=1), timedelta(hours=1), timedelta(milliseconds=1)
ZONES = [
    ("Etc/GMT+12", -12),
    ("America/St_Johns", -3.5),
    ("Asia/Kathmandu", 5.75),
    ("Pacific/Kiritimati", 14),
]


async def test_a_week_scores_clean_capped_missed_and_assisted_days(founder, code, clock):
    await founder.play()
    cleared = founder.strokes
    clock.advance(DAY)
    await founder.open()
    await founder.lose()
    assert founder.strokes > 10
    clock.advance(2 * DAY)
    await founder.win_with_help()

    assert await founder.row(code) == ([cleared, 10, *[None] * 5], cleared + 20)
    clock.advance(DAY)
    assert await founder.row(code) == ([cleared, 10, None, 10, *[None] * 3], cleared + 30)


async def test_a_clean_result_stands_after_a_better_assisted_one(founder, code):
    await founder.open()
    await founder.lose()
    await founder.win()
    assert (await founder.row(code))[1] == 10

    await founder.count_assisted(code)

    assert (await founder.row(code))[1] == founder.strokes <= 0


async def test_a_late_or_moderated_result_does_not_count(founder, code, clock):
    clock.advance(3 * DAY)
    await founder.play(day=MONDAY_NOON.date())
    today = await founder.play()
    await moderation.remove_result(founder.caller, today, Rules.CLASSIC)

    assert await founder.row(code) == ([None] * 7, 40)


async def test_waiting_gains_no_place(founder, code, clock):
    waiter = await founder.invite(code)
    await founder.invite(code)
    for member in (waiter, founder):
        await member.open()
        await member.lose()
    clock.advance(DAY)
    await founder.play()

    rows = (await founder.frame(code)).weeks[0].tables["classic"]

    assert [(row.member, row.place) for row in rows] == [(0, 1), (1, 2), (2, None)]
    totals = [row.total for row in (await founder.week(code)).week["classic"]]
    assert totals == sorted(totals)


@pytest.mark.parametrize(("zone", "offset"), ZONES)
async def test_a_day_is_missed_at_the_members_own_midnight(founder, code, clock, zone, offset):
    tuesday_ends = datetime(2032, 3, 3, tzinfo=UTC) - offset * HOUR
    clock.set(tuesday_ends - DAY - HOUR)
    await founder.play(zone)

    clock.set(tuesday_ends - MS)
    assert (await founder.row(code))[1] == founder.strokes
    clock.set(tuesday_ends)
    assert (await founder.row(code))[1] == founder.strokes + 10


@pytest.mark.parametrize(("zone", "offset"), ZONES)
async def test_the_week_turns_at_the_readers_own_midnight(founder, code, clock, zone, offset):
    clock.set(datetime(2032, 3, 8, tzinfo=UTC) - offset * HOUR - MS)
    before = await founder.frame(code, zone)
    clock.advance(MS)
    after = await founder.frame(code, zone)

    assert (before.today, [week.monday.day for week in before.weeks]) == (date(2032, 3, 7), [1])
    assert (after.today, [week.monday.day for week in after.weeks]) == (date(2032, 3, 8), [8, 1])
    assert (await founder.week(code, zone)).monday == date(2032, 3, 8)


async def test_a_week_is_won_only_when_the_last_zone_has_finished(founder, code, clock):
    west = await founder.invite(code, "Etc/GMT+12")
    await account.rename(west.caller, "West")
    await founder.open()
    await founder.lose()
    clock.set(WEEK_FINAL - 2 * HOUR - MS)
    await west.open("Etc/GMT+12")
    await west.lose()
    await founder.count_assisted(code, "Etc/GMT+12")
    clock.set(WEEK_FINAL - MS)
    assert await founder.winners(code) == []
    await west.win()

    clock.set(WEEK_FINAL)

    assert await founder.winners(code) == [("2032-03-01", ["West"], 60 + west.strokes)]


async def test_nothing_done_after_a_week_changes_its_winner(founder, code, clock):
    helped, outsider = await founder.invite(code), founder.other()
    await account.rename(founder.caller, "Ann")
    await founder.open()
    await founder.lose()
    await helped.win_with_help()
    await outsider.play()
    clock.set(WEEK_FINAL - HOUR)
    await membership.join(outsider.caller, code, UTC)
    clock.set(WEEK_FINAL)

    await founder.count_assisted(code)

    assert await helped.winners(code) == [("2032-03-01", ["Ann"], 70)]
    last_week = (await helped.frame(code)).weeks[1]
    assert [(row.member, row.place) for row in last_week.tables["classic"]] == [(0, 1), (1, None)]
    await erasing.erase(founder.caller)
    assert await helped.winners(code) == [("2032-03-01", ["Former member"], 70)]


async def test_winners_are_found_and_kept_long_after_the_leaderboards(founder, code, clock):
    twin = await founder.invite(code)
    for member, name in ((founder, "Ann"), (twin, "Bo")):
        await account.rename(member.caller, name)
        await member.play()
    clock.advance(14 * DAY)
    await twin.play()
    redis = founder.services.redis
    await redis.call("DEL", *await redis.call("KEYS", "golf:{d:2032-03-*"))

    clock.advance(300 * DAY)

    total = 60 + twin.strokes
    assert await twin.winners(code) == [
        ("2032-03-15", ["Bo"], total),
        ("2032-03-01", ["Ann", "Bo"], total),
    ]
    (exported,) = (await export(founder))["clubs"]
    assert exported["weeks_won"] == [
        {"monday": date(2032, 3, 1), "rules": "classic", "total": total}
    ]


async def export(member):
    parts = [await listener.export(member.caller) for listener in member.services.all_listeners]
    return {name: value for part in parts for name, value in part.items()}


async def test_a_founder_whose_data_has_expired_gives_way(founder, code, clock):
    heir = await founder.invite(code)
    await founder.services.redis.call("DEL", keys.player(founder.id))

    clock.set(WEEK_FINAL)

    assert (await heir.club(code)).players == [heir.id]


async def test_a_full_clubs_frame_is_small(founder, code, clock):
    await founder.play()
    for _ in range(MOST_MEMBERS - 1):
        await founder.invite(code)
    clock.advance(13 * DAY)
    frame = await founder.frame(code)

    assert [len(week.tables["classic"]) for week in frame.weeks] == [MOST_MEMBERS] * 2
    assert len(encoder("en").encode(frame)) < 25_000


async def test_the_daily_page_gets_the_best_five_and_the_player(founder, code):
    others = [await founder.invite(code) for _ in range(7)]
    for member in others[:6]:
        await member.play()
    await founder.win_with_help()

    (day,) = await summaries.day_in_clubs(founder.caller, MONDAY_NOON.date(), Rules.CLASSIC)

    assert (day.members, day.played) == (8, 7)
    assert [(row.you, row.day.state) for row in day.rows] == [
        *[(False, "counted")] * 5,
        (True, "assisted"),
    ]
