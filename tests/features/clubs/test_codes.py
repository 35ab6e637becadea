"""A club's code can be read over the phone, and cannot be guessed."""

from datetime import UTC

from msgspec.structs import replace

from game.features.clubs import managing, membership, model, store
from game.model import spoken_codes
from tests.features.clubs.members import Member, refusal
from tests.support.in_process import new_caller


async def test_a_code_is_taken_as_it_is_typed_and_so_is_its_replacement(founder, code):
    await managing.replace_link(founder.caller, await founder.club(code), "again")
    new = (await founder.club(code)).code
    typed = spoken_codes.grouped(new).lower().replace("0", "o")

    guest = await founder.invite(typed)
    assert (len(new), len((await guest.club(new)).members)) == (12, 2)
    await guest.leave(typed)

    assert await refusal(guest.join(code)) == "no_such_club"
    assert len((await founder.club(code)).members) == 1


async def test_a_released_code_works_and_can_be_replaced(founder, code):
    old = replace(await founder.club(code), code=f"Ab{founder.id[:18]}")
    await store.create(founder.services, old)

    guest = await founder.invite(old.code)
    await managing.replace_link(founder.caller, old, "again")

    club = await guest.club(old.code)
    assert (club.id, club.former_codes) == (old.id, [old.code])


async def test_a_new_club_never_takes_the_id_of_another(founder, code):
    wanted = model.new_code(founder.id, "start", 0)
    taken = model.new_code("someone else", of_club=model.club_id(wanted))
    await store.create(founder.services, replace(await founder.club(code), code=taken))

    first, repeat = [await membership.start(founder.caller, "start", "Ours", UTC) for _ in range(2)]

    assert first.id == repeat.id != model.club_id(taken)


async def test_wrong_guesses_are_limited_but_never_shut_a_member_out(founder, code):
    guesser = Member(new_caller(founder.services))
    for each in (founder, guesser):
        each.caller.limiter.enabled, each.caller.limiter.network = True, guesser.id

    for attempt in range(model.WRONG_CODES.allowance):
        assert await refusal(guesser.join(model.new_code(attempt))) == "no_such_club"

    assert await refusal(guesser.join(code)) == "over_limit"
    assert (await founder.club(code)).code == code
