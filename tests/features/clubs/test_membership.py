import asyncio
from datetime import UTC, timedelta

import pytest

from game.features.clubs import finding, managing, membership, model, store
from game.features.clubs.view import ClubGone
from game.model.errors import ErasedError, RefusalError
from game.players import erasing
from game.store import expiry
from tests.features.clubs.members import Member, refusal
from tests.support.in_process import days_kept, new_caller


def key_of(code):
    return store.club_key(model.club_id(code))


async def test_a_repeated_start_or_join_changes_nothing(founder):
    first, again = [await membership.start(founder.caller, "c1", "Family", UTC) for _ in range(2)]
    await founder.join(first.code)

    assert first == again == await founder.club(first.code)


@pytest.mark.parametrize(
    ("name", "why"),
    [(" ", "name_blank"), ("x" * 41, "name_too_long"), ("a\u2065", "name_invisible")],
)
async def test_a_bad_name_starts_and_changes_nothing(founder, code, name, why):
    assert await refusal(founder.start(name)) == why
    assert (
        await refusal(managing.edit(founder.caller, await founder.club(code), name, True, UTC))
        == why
    )

    (club,) = await finding.clubs_of(founder.services, founder.id)
    assert (club.name, club.assisted_counts) == ("Family", False)


async def test_a_rush_fills_exactly_a_hundred_places(founder, code, services):
    crowd = [Member(new_caller(services)) for _ in range(105)]

    outcomes = await asyncio.gather(*(each.join(code) for each in crowd), return_exceptions=True)

    refused = [each for each, outcome in zip(crowd, outcomes, strict=True) if outcome]
    assert {outcome.message.code for outcome in outcomes if outcome} == {"club_full"}
    assert (len(refused), len((await founder.club(code)).members)) == (6, 100)
    assert (await store.memberships(services.redis, refused[0].id)).clubs == {}


async def test_a_player_has_ten_clubs_at_most_even_from_many_tabs(founder, services):
    tabs = [Member(new_caller(services, founder.id)) for _ in range(12)]

    outcomes = await asyncio.gather(*(each.start() for each in tabs), return_exceptions=True)

    codes = [each for each in outcomes if not isinstance(each, RefusalError)]
    assert len(codes) == len(await finding.clubs_of(services, founder.id)) == 10
    await founder.leave(codes[0])
    assert await founder.start()


async def test_an_expired_club_frees_its_place_in_the_list(founder, services, clock):
    codes = [await founder.start() for _ in range(10)]
    assert await refusal(founder.start()) == "too_many_clubs"

    await services.redis.call("DEL", key_of(codes[0]))
    clock.advance(timedelta(minutes=2))

    assert await founder.start()


async def test_only_the_founder_manages_and_the_role_passes_on(founder, code):
    heir, third = await founder.invite(code), await founder.invite(code)
    club = await heir.club(code)
    for attempt in (
        managing.edit(heir.caller, club, "Mine", None, UTC),
        managing.remove_member(heir.caller, club, club.tag_of(third.id), UTC),
        managing.replace_link(heir.caller, club, "c1"),
        managing.delete(heir.caller, club),
    ):
        assert await refusal(attempt) == "founder_only"
    assert await heir.club(code) == club

    await founder.leave(code)

    await managing.edit(heir.caller, club, "Mine", None, UTC)
    assert (await third.frame(code)).name == "Mine"
    assert await refusal(founder.week(code)) == "members_only"


async def test_a_removed_member_needs_a_new_link(founder, code):
    guest = await founder.invite(code)
    club = await founder.club(code)

    for _ in range(2):
        await founder.remove(code, guest)

    assert await refusal(guest.join(code)) == "removed_from_club"
    for _ in range(2):
        await managing.replace_link(founder.caller, club, "c1")
    assert await guest.frame(code) == ClubGone(club=code)
    assert await refusal(guest.join(code)) == "no_such_club"
    replaced = await founder.club(code)
    assert replaced.former_codes == [code]
    await guest.join(replaced.code)


@pytest.mark.parametrize("how", ["delete", "erase"])
async def test_nothing_is_left_of_a_club_that_has_ended(founder, code, services, how):
    guest = await founder.invite(code)

    if how == "delete":
        await managing.delete(founder.caller, await founder.club(code))
    else:
        await erasing.erase(founder.caller)
        assert founder.id.encode() not in await services.redis.call("GET", key_of(code))
        await erasing.erase(guest.caller)

    assert not await services.redis.call("EXISTS", key_of(code), expiry.locate(key_of(code))[0])
    assert (await store.memberships(services.redis, guest.id)).clubs == {}


async def test_a_members_look_renews_the_club_and_every_key_expires(founder, code, services):
    club_keys = key_of(code), store.weeks_key(model.club_id(code))
    await services.redis.call(
        *expiry.schedule(await services.uptime.due_ms(timedelta(days=3)), *club_keys)
    )
    await finding.find(new_caller(services), code)
    assert await days_kept(services, key_of(code)) == 3

    await founder.leave(await founder.start())
    await founder.club(code)

    for key in (*club_keys, store.memberships_address(founder.id).key):
        assert (await days_kept(services, key), await services.redis.call("TTL", key) < 0) == (
            400,
            True,
        )


@pytest.mark.parametrize("action", ["join", "start"])
async def test_an_erase_between_the_two_writes_leaves_no_member(
    founder, code, services, monkeypatch, action
):
    guest, listed, add_to_list = Member(new_caller(services)), [], membership._add_to_list

    async def add_and_erase(caller, club_id):
        await add_to_list(caller, club_id)
        listed.append(club_id)
        await erasing.erase(caller)

    monkeypatch.setattr(membership, "_add_to_list", add_and_erase)
    with pytest.raises(ErasedError):
        await (guest.join(code) if action == "join" else guest.start())

    club = await store.load(services.redis, listed[0])
    assert (club and club.entrants) == ([founder.id] if action == "join" else None)


async def test_damaged_data_is_left_alone_and_stops_no_game(founder, code, services):
    other = await founder.start("Work")
    await services.redis.call("SET", key_of(code), "{damaged")

    assert await refusal(founder.join(code)) == "unreadable"
    assert [club.code for club in await finding.clubs_of(services, founder.id)] == [other]
    assert await services.redis.call("GET", key_of(code)) == b"{damaged"
    await services.redis.call("SET", store.memberships_address(founder.id).key, "[")
    await founder.play()
    assert founder.game.was_won
