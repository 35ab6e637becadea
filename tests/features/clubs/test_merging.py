"""A merged player's clubs pass to the survivor, and no final week changes."""

from datetime import timedelta

from game.features.clubs import finding, membership, store
from game.players import merging
from tests.features.clubs.members import WEEK_FINAL, Member, refusal
from tests.support.in_process import new_caller


async def merge(source, survivor):
    await merging.merge(source.services, source.id, survivor.id)


async def test_a_founder_stays_founder_with_their_results(founder, code, leader):
    survivor, before = Member(new_caller(founder.services)), await founder.row(code)

    await merge(founder, survivor)

    (club,) = await finding.clubs_of(founder.services, survivor.id)
    assert (club.players, await survivor.row(code)) == ([survivor.id, leader.id], before)


async def test_two_members_become_one_and_a_week_that_is_over_stands(founder, code, leader, clock):
    # Nobody has looked at the club since, so the week has not been stored yet.
    clock.set(WEEK_FINAL + timedelta(hours=1))

    await merge(founder, leader)

    assert (await leader.club(code)).players == [leader.id]
    assert await leader.last_week(code) == [(1, "Bo", 59), (2, "Bo", 70)]
    assert await leader.winners(code) == [("2032-03-01", ["Bo"], 59)]


async def test_merging_again_changes_nothing(founder, code, leader):
    await membership.merge(leader.caller, founder.id)
    once = await leader.club(code)

    await membership.merge(leader.caller, founder.id)

    assert await leader.club(code) == once


async def test_a_bar_follows_the_merge_even_if_the_player_has_no_note_of_it(founder, code, leader):
    survivor = Member(new_caller(founder.services))
    await founder.remove(code, leader)
    await founder.services.redis.call("DEL", store.memberships_address(leader.id).key)

    await merge(leader, survivor)

    assert await refusal(survivor.join(code)) == "removed_from_club"
