"""Whom a result waits for, and when a hole may be shown to others."""

import pytest

from game.engine.rules import Rules
from game.features.rounds import ending, holes, joining, listing, secrecy
from game.features.rounds.model import MOST_PLAYERS
from game.players import account, erasing
from game.players.ids import new_player_id
from tests.features.rounds.playing import hand_in, result, seen_by
from tests.support.in_process import new_caller


async def play(code, *players):
    for player in players:
        await joining.join(player, code)
        await hand_in(player, code)


@pytest.mark.parametrize("third", ["plays", "leaves", "is removed", "erases"])
async def test_a_rematch_waits_for_the_players_of_the_round_before(caller, code, guest, third):
    bo, cy = await guest(), await guest()
    await account.rename(cy, "Cy")
    await play(code, caller, bo, cy)
    rematch = await joining.rematch(caller, code)
    await play(rematch, caller, bo)
    card = await seen_by(caller, rematch)
    assert (card.final, card.awaited, card.awaited_names) == (False, 1, ["Cy"])
    assert rematch not in [each.round for each in await listing.own_strokes(cy)]

    match third:
        case "plays":
            assert await joining.rematch(cy, code) == rematch
            assert [row.awaited for row in (await seen_by(bo, rematch)).players] == [0, 0, 1]
            await hand_in(cy, rematch)
        case "leaves":
            await ending.leave(cy, code)
        case "is removed":
            await ending.remove(caller, code, 3)
        case _:
            await erasing.erase(cy)

    assert await result(caller, rematch) == (True, [(1, False)] * (3 if third == "plays" else 2))


@pytest.mark.parametrize("has_joined", [False, True])
async def test_a_group_round_does_not_wait_for_a_member_who_has_left(services, caller, has_joined):
    bo, leaver, stranger = (new_caller(services) for _ in range(3))
    members = [each.player_id for each in (caller, bo, leaver)]
    code = await joining.start(caller, "c", Rules.CLASSIC, 1, invited=members, group="ours")
    if has_joined:
        await joining.join(leaver, code)
    await play(code, caller, bo, stranger)
    await ending.excuse(services, leaver.player_id, "another")
    assert not (await seen_by(caller, code)).final

    await ending.excuse(services, leaver.player_id, "ours")

    card = await seen_by(caller, code)
    assert (card.final, sum(row.late for row in card.players)) == (True, has_joined)


async def test_a_group_larger_than_a_round_is_awaited_only_until_the_seats_are_taken(caller):
    members = [caller.player_id, *(new_player_id() for _ in range(99))]
    code = await joining.start(caller, "c", Rules.CLASSIC, 1, invited=members)
    card = await seen_by(caller, code)
    assert (card.awaited, card.awaited_names) == (MOST_PLAYERS - 1, [])

    await play(code, *(new_caller(caller.services, each) for each in members[:MOST_PLAYERS]))

    assert (await seen_by(caller, code)).final


async def test_a_round_for_one_is_final_when_they_finish(caller):
    code = await joining.start(caller, "c", Rules.CLASSIC, 1, expected_players=1)
    await hand_in(caller, code)
    assert await result(caller, code) == (True, [(1, False)])


async def test_a_hole_is_not_shared_while_anyone_seated_or_awaited_has_it_to_play(services, caller):
    code = await joining.start(caller, "c", Rules.CLASSIC, 3, expected_players=2)
    await hand_in(caller, code)
    assert not await secrecy.reveal(services, code, 1)
    await joining.join(bo := new_caller(services), code)
    assert not await secrecy.reveal(services, code, 1)
    assert await result(bo, code) == (False, [(None, False), (None, False)])

    await hand_in(bo, code)

    assert [await secrecy.reveal(services, code, hole) for hole in (1, 2)] == [True, False]


async def test_a_link_made_earlier_is_kept_from_whoever_joins_later(services, caller, code, guest):
    async def hidden_from(*viewers):
        return [await secrecy.is_secret(services, code, 1, each) for each in viewers]

    await hand_in(caller, code)
    assert await secrecy.reveal(services, code, 1)
    assert await hidden_from(None) == [False]

    late = await guest()
    assert await hidden_from(late.player_id, None, caller.player_id) == [True, True, False]
    await ending.close(caller, code)
    assert await hidden_from(late.player_id, None) == [True, False]
    await hand_in(late, code)
    assert await hidden_from(late.player_id) == [False]


async def test_whoever_could_have_seen_a_replay_before_joining_takes_no_place(caller, code, guest):
    game = await holes.tee(caller, code)
    await hand_in(caller, code)
    assert await secrecy.round_of(caller.services, caller.player_id, game.id, 1) == code
    await secrecy.reveal(caller.services, code, 1)

    await hand_in(await guest(), code, cards=2)

    assert (await result(caller, code))[1] == [(1, False), (2, True)]
