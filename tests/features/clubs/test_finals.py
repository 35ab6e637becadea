"""A final week never changes, and nobody can take a week by leaving, joining or removing."""

import asyncio
import json
from datetime import UTC, datetime, timedelta

import pytest

from game.features.clubs import finding, model, moderation, store, weeks
from game.model import days
from game.players import erasing
from game.web.wording.catalog import encoder
from tests.features.clubs.members import MONDAY_NOON, WEEK_FINAL, Member, refusal
from tests.support.in_process import new_caller

DAY, HOUR, WEEK = timedelta(days=1), timedelta(hours=1), timedelta(weeks=1)
MONDAY_MORNING = WEEK_FINAL - 5 * HOUR
UNSET = datetime(1970, 1, 1, 0, 1, tzinfo=UTC)
TABLE, NAMELESS = [(1, "Bo", 59), (2, "Ann", 70)], [(1, None, 59), (2, "Ann", 70)]
FORMER_WON, BO_WON = ([("2032-03-01", [name], 59)] for name in ("Former member", "Bo"))


async def everything_stored(services, code):
    club_id, call = model.club_id(code), services.redis.call
    finals = await call("HVALS", store.weeks_key(club_id))
    return b"".join([await call("GET", store.club_key(club_id)), *finals])


@pytest.mark.parametrize("when", [MONDAY_MORNING, WEEK_FINAL], ids=["ended", "final"])
@pytest.mark.parametrize("how", ["leaves", "is removed", "is removed by the host"])
async def test_a_leader_who_goes_keeps_the_week(founder, code, leader, clock, when, how):
    clock.set(when)
    if how == "leaves":
        await leader.leave(code)
    elif how == "is removed":
        await founder.remove(code, leader)
    else:
        await moderation.remove_member(founder.services, await founder.club(code), leader.id)

    clock.set(WEEK_FINAL)

    assert (await founder.last_week(code), await founder.winners(code)) == (NAMELESS, FORMER_WON)
    assert len((await founder.week(code)).week["classic"]) == 1


@pytest.mark.parametrize("left", [MONDAY_NOON + 3 * DAY, MONDAY_MORNING])
async def test_a_leader_who_comes_back_on_monday_wins(founder, code, leader, clock, left):
    clock.set(left)
    await leader.leave(code)
    assert len((await founder.week(code)).week["classic"]) == 1
    clock.set(MONDAY_MORNING)
    await leader.join(code)

    waiting = (await founder.frame(code)).weeks[1]
    clock.set(WEEK_FINAL)

    assert (waiting.final, waiting.final_ms) == (False, clock())
    assert (await founder.last_week(code), await founder.winners(code)) == (TABLE, BO_WON)


async def test_a_leader_removed_in_midweek_plays_that_week_out(founder, code, leader, clock):
    trailing = await founder.invite(code)
    await trailing.open()
    await trailing.lose()
    for member in (leader, trailing):
        await founder.remove(code, member)

    for day in (DAY, WEEK):
        clock.set(MONDAY_NOON + day)
        await leader.play()
    clock.set(WEEK_FINAL)

    assert await founder.last_week(code) == [(1, None, 48), (2, "Ann", 70)]
    assert len((await founder.week(code)).week["classic"]) == 1


async def test_a_change_of_rule_on_monday_is_for_the_new_week(founder, code, leader, clock):
    for _ in range(3):
        clock.advance(DAY)
        await founder.win_with_help()
    clock.set(MONDAY_MORNING)
    await founder.count_assisted(code)

    clock.set(WEEK_FINAL)

    assert await founder.winners(code) == BO_WON
    assert [week.assisted_counts for week in (await founder.frame(code)).weeks] == [True, False]


@pytest.mark.parametrize("was_removed", [False, True])
async def test_an_erase_moves_no_place_and_leaves_nothing(
    founder, code, leader, clock, was_removed
):
    clock.set(WEEK_FINAL)
    tag = (await founder.club(code)).tag_of(leader.id)
    if was_removed:
        await founder.remove(code, leader)

    await erasing.erase(leader.caller)

    assert (await founder.last_week(code), await founder.winners(code)) == (NAMELESS, FORMER_WON)
    stored = await everything_stored(founder.services, code)
    assert [text for text in (leader.id, tag) if text.encode() in stored] == []


async def test_a_club_forgets_a_former_member_after_a_while(founder, code, leader, clock, services):
    await leader.leave(code)
    monotonic = services.uptime.monotonic
    await services.uptime.site_time()
    services.uptime.monotonic = lambda: monotonic() + 11 * days.DAY_MS
    clock.advance(11 * DAY)

    assert (await founder.club(code)).entrants == [founder.id]


@pytest.mark.parametrize("winner_stayed", [True, False])
async def test_winners_stored_by_release_1_1_stand(founder, code, leader, clock, winner_stayed):
    winner = leader.id if winner_stayed else None
    released = {
        "format": 1,
        "code": code,
        "name": "Family",
        "members": [
            {"player": each, "joined": "2032-02-02"} for each in (founder.id, winner) if each
        ],
        "open_week": "2032-03-08",
        "past_weeks": [
            {
                "monday": monday,
                "assisted_counts": False,
                "winners": {"classic": {"players": players, "total": total}},
            }
            for monday, players, total in [
                ("2032-02-02", [founder.id, None], 41),
                ("2032-03-01", [winner], 59),
            ]
        ],
    }
    await founder.services.redis.call(
        "SET", store.club_key(model.club_id(code)), json.dumps(released)
    )
    clock.set(WEEK_FINAL)

    assert await founder.last_week(code) == (TABLE if winner_stayed else NAMELESS)
    assert await founder.winners(code) == [
        *(BO_WON if winner_stayed else FORMER_WON),
        ("2032-02-02", ["Ann", "Former member"], 41),
    ]


async def test_a_years_gap_is_settled_once_and_only_its_played_weeks_are_read(
    founder, code, leader, clock, monkeypatch
):
    clock.advance(20 * WEEK)
    await founder.play()
    clock.advance(32 * WEEK)
    read, load_scores = [], weeks.load_scores

    def counted(redis, players, first, *rest):
        read.append(str(first))
        return load_scores(redis, players, first, *rest)

    monkeypatch.setattr(weeks, "load_scores", counted)
    await asyncio.gather(*(founder.club(code) for _ in range(10)))

    assert read == ["2032-03-01", "2032-07-19"]
    assert await founder.winners(code) == [("2032-07-19", ["Ann"], 59), *BO_WON]


async def test_the_frame_does_not_grow_with_the_weeks_or_with_a_tie(founder, code, clock):
    members = [founder, *[await founder.invite(code) for _ in range(5)]]
    sizes = []
    for _ in range(10):
        await asyncio.gather(*(member.play() for member in members))
        clock.advance(WEEK + timedelta(minutes=130) * (not sizes))
        frame = await founder.frame(code)
        sizes.append(len(encoder("en").encode(frame.winners)))

    assert sizes[-1] == sizes[-3] > sizes[-4]
    assert (len(frame.winners[0].names), frame.winners[0].others) == (4, 2)
    assert frame.has_earlier_winners


@pytest.mark.parametrize("jump", [31 * DAY, 12 * 365 * DAY], ids=["31 days", "12 years"])
async def test_a_clock_that_was_ahead_settles_nothing(founder, code, leader, clock, services, jump):
    clock.advance(jump)
    assert await founder.winners(code) == BO_WON
    await founder.play()
    late = await (await founder.invite(code)).named("Cy")
    own_code = await late.start()

    clock.set(MONDAY_NOON + DAY)
    assert await founder.winners(code) == []
    assert not await services.redis.call("EXISTS", store.weeks_key(model.club_id(code)))
    for _ in range(2):
        await late.play()
        clock.advance(DAY)
    clock.set(WEEK_FINAL)
    await leader.play()

    assert await late.last_week(code) == [(1, "Cy", 48), (2, "Bo", 59), (3, "Ann", 70)]
    assert await late.winners(own_code) == [("2032-03-01", ["Cy"], 48)]
    clock.advance(WEEK)
    assert await late.winners(code) == [("2032-03-08", ["Bo"], 59), ("2032-03-01", ["Cy"], 48)]
    await erasing.erase(late.caller)
    assert await finding.load(services, model.club_id(own_code)) is None


async def test_a_week_that_was_truly_final_outlasts_a_wrong_clock(founder, code, leader, clock):
    clock.set(WEEK_FINAL + DAY)
    await founder.club(code)
    await erasing.erase(leader.caller)

    for moment in (WEEK_FINAL + 31 * DAY, UNSET, WEEK_FINAL + DAY, UNSET, WEEK_FINAL + DAY):
        clock.set(moment)
        assert len((await founder.frame(code)).weeks[0].tables["classic"]) == 1
        assert await founder.row(code)

    assert (await founder.last_week(code), await founder.winners(code)) == (NAMELESS, FORMER_WON)


async def test_nobody_starts_or_joins_a_club_in_1970(founder, code, clock, services):
    clock.set(UNSET)

    assert await refusal(founder.start()) == "clock_unset"
    assert await refusal(Member(new_caller(services)).join(code)) == "clock_unset"
