"""A club that gives strokes."""

import asyncio
from datetime import UTC, timedelta

import pytest

from game.engine.rules import Rules
from game.features.clubs import allowances, finding, managing, model, store
from game.features.opponents.roster import BY_ID
from tests.features.clubs.members import MONDAY_NOON, WEEK_FINAL, refusal

WEEK = timedelta(weeks=1)


@pytest.fixture
def handicaps(monkeypatch, founder):
    """By player. Those not listed play off scratch."""
    known = {founder.id: 36}

    async def playing_handicap(caller, rules, wait):
        return known.get(caller.player_id, 0)

    monkeypatch.setattr(allowances, "playing_handicap", playing_handicap)
    return known


async def choose(member, code, wanted=True):
    await managing.choose_handicaps(member.caller, await member.club(code), wanted, UTC)


async def table(member, code):
    return [
        (row.place, row.you, row.allowance) for row in (await member.week(code)).week["classic"]
    ]


async def test_the_lowest_net_wins_on_the_strokes_fixed_at_first(founder, code, handicaps, clock):
    await choose(founder, code)
    await (await founder.named("Ann")).open()
    await founder.lose()
    await (await (await founder.invite(code)).named("Bo")).play()

    handicaps[founder.id] = 0
    clock.set(WEEK_FINAL)

    assert await founder.last_week(code) == [(1, "Ann", 70), (2, "Bo", 59)]
    assert await founder.winners(code) == [("2032-03-01", ["Ann"], 70 - 31)]
    assert list((await founder.club(code)).allowances) == [WEEK_FINAL.date()]


async def test_a_week_under_way_goes_on_as_it_began(founder, code, leader, handicaps, clock):
    assert await refusal(choose(leader, code)) == "founder_only"
    await choose(founder, code)
    assert await table(founder, code) == [(1, False, 0), (2, True, 0)]

    clock.set(MONDAY_NOON + WEEK)
    await leader.play()
    await choose(founder, code, False)
    assert await table(founder, code) == [(1, False, 0), (None, True, 31)]

    clock.set(MONDAY_NOON + 2 * WEEK)
    assert await table(founder, code) == [(None, True, 0), (None, False, 0)]


async def test_a_first_move_fixes_the_week_though_nobody_looks(
    founder, code, handicaps, clock, monkeypatch
):
    await choose(founder, code)
    clock.set(MONDAY_NOON + WEEK)
    await founder.open()
    spawned = []
    monkeypatch.setattr(finding, "spawn", spawned.append)

    await founder.draw()
    await asyncio.gather(*spawned)

    redis, monday = founder.services.redis, (MONDAY_NOON + WEEK).date()
    club = await store.load(redis, model.club_id(code))
    assert club.allowances[monday] == {0: {"classic": 31, "relaxed": 28}}


async def test_a_member_with_no_handicap_gets_a_newcomers_strokes(founder, code):
    await choose(founder, code)

    wedge = BY_ID["wedge"].handicap[Rules.CLASSIC]
    assert await table(founder, code) == [(None, True, allowances.for_a_week(wedge, Rules.CLASSIC))]
