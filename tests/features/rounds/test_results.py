"""Who is in a round's result, when it is final, and what follows a round."""

from datetime import timedelta

import pytest

from game.engine.rules import Rules
from game.features.rounds import ending, holes, joining, listing
from game.features.rounds.model import MOST_ROWS
from game.features.rounds.store import round_key
from game.features.rounds.topic import RoundTopic
from game.model.errors import RefusalError
from game.players import account, erasing
from game.web.wording.catalog import word
from tests.features.rounds.playing import hand_in, refusal, result, seen_by
from tests.support.in_process import Versioned, move, new_caller


async def test_a_late_joiner_plays_but_cannot_take_back_a_win(caller, code, guest):
    await hand_in(caller, code, cards=1)
    assert await result(caller, code) == (False, [(1, False)])
    await hand_in(await guest(), code)

    late = await guest()
    assert await result(caller, code) == (True, [(1, False), (2, False), (None, True)])
    await hand_in(late, code, cards=3)

    assert await result(caller, code) == (True, [(1, False), (2, False), (3, True)])


@pytest.mark.parametrize("how", ["the last plays", "closed"])
async def test_a_round_for_a_group_waits_for_those_who_have_not_joined(caller, services, how):
    code = await joining.start(caller, "c2", Rules.CLASSIC, 1, expected_players=3)
    second, last = new_caller(services), new_caller(services)
    await joining.join(second, code)
    await hand_in(caller, code, cards=1)
    await hand_in(second, code)
    card = await seen_by(caller, code)
    assert (card.final, card.awaited) == (False, 1)

    if how == "closed":
        await ending.close(caller, code)
        assert await result(caller, code) == (True, [(1, False), (2, False)])
    else:
        await joining.join(last, code)
        await hand_in(last, code, cards=3)
        assert await result(caller, code) == (True, [(2, False), (3, False), (1, False)])
    assert (await seen_by(caller, code)).awaited == 0


@pytest.mark.parametrize("how", ["leave", "erase", "remove"])
async def test_a_final_result_outlasts_its_winner(caller, code, guest, how):
    winner = await guest()
    await hand_in(winner, code, cards=1)
    await hand_in(caller, code)

    if how == "remove":
        await ending.remove(caller, code, 2)
    else:
        await (erasing.erase(winner) if how == "erase" else ending.leave(winner, code))

    assert await result(caller, code) == (True, [(2, False), (1, False)])


async def test_removing_one_who_never_plays_makes_the_result_final(caller, code, guest):
    absent, other = await guest(), await guest()
    await hand_in(caller, code)
    await hand_in(other, code)
    assert await refusal(ending.remove(other, code, 2)) == "starter_only"
    assert await refusal(ending.remove(caller, code, 1)) == "no_such_seat"

    for _ in range(2):
        await ending.remove(caller, code, 2)

    assert await result(caller, code) == (True, [(1, False), (None, True), (1, False)])
    assert await refusal(joining.join(absent, code)) == "left_round"
    assert await listing.own_strokes(absent) == []
    assert await listing.rounds_of(absent) == (await seen_by(absent, code)).players == []


async def test_closing_bars_newcomers_and_leaves_the_unfinished_to_play_on(caller, code, guest):
    slow = await guest()
    await hand_in(caller, code)

    await ending.close(caller, code)
    await hand_in(slow, code, cards=2)

    assert await result(caller, code) == (True, [(1, False), (2, True)])
    assert await refusal(guest()) == "round_closed"


async def test_an_absent_starter_holds_a_round_open_for_three_days_at_most(code, guest, clock):
    keen, idle = await guest(), await guest()
    await hand_in(keen, code)
    assert await refusal(ending.close(keen, code)) == "starter_only"

    clock.advance(timedelta(days=3))

    assert await refusal(ending.close(idle, code)) == "starter_only"
    await ending.close(keen, code)
    assert await result(keen, code) == (True, [(None, True), (1, False), (None, True)])


async def test_when_the_starter_leaves_the_next_takes_over(caller, code, guest):
    heir, game = await guest(), await holes.tee(caller, code)

    await ending.leave(caller, code)

    assert [row.starter for row in (await seen_by(heir, code)).players] == [False, True]
    assert await refusal(holes.hand_in(caller, Versioned(game.id, 0))) == "left_round"
    assert await refusal(holes.tee(caller, code)) == "left_round"


async def test_a_window_that_looks_at_the_stock_and_erases_itself_leaves_a_row(caller, code, guest):
    spy = await guest()
    await account.rename(spy, "Spy")
    await move(spy, await holes.tee(spy, code), *["draw"] * 16)

    await erasing.erase(spy)

    state = await RoundTopic(caller.services, code).load(None)
    row = state.course(caller.player_id).players[1]
    assert (word(row.name), row.left, row.hole, row.cards_left) == ("Player who left", True, 1, 35)
    stored = await caller.services.redis.call("GET", round_key(code, "scorecard"))
    assert spy.player_id not in repr(stored)


async def test_joining_and_leaving_cannot_grow_a_card_without_end(code, guest):
    for _ in range(MOST_ROWS - 1):
        await ending.leave(await guest(), code)

    with pytest.raises(RefusalError) as caught:
        await guest()
    assert "48 players have joined, counting those who have" in word(caught.value.message)


async def test_another_round_from_an_old_card_is_never_a_finished_one(caller, code, clock):
    played = [code]
    for _ in range(3):
        await hand_in(caller, played[-1])
        clock.advance(timedelta(minutes=1))
        played.append(await joining.rematch(caller, code))

    assert len(set(played)) == 4
    assert await joining.rematch(caller, code) == played[-1]
    states = [(await seen_by(caller, each)).rematch_state for each in played]
    assert states == ["over", "over", "playing", None]
    assert [each.rematch_number for each in await listing.rounds_of(caller)] == [3, 2, 1, 0]


async def test_a_rematch_that_is_closed_gives_way_to_a_new_round(caller, code, guest):
    friend, closed = await guest(), await joining.rematch(caller, code)
    assert (await seen_by(friend, code)).rematch_state == "invited"
    await ending.close(caller, closed)

    own = await joining.rematch(friend, code)

    assert closed != own == await joining.rematch(friend, code)


async def test_asking_for_a_hole_by_number_never_deals_the_next(caller):
    code = await joining.start(caller, "c1", Rules.STRICT, 3)
    await hand_in(caller, code)

    game = await holes.tee(caller, code, 1)

    assert (game.kind.number, game.kind.handed_in, game.rules) == (1, True, Rules.STRICT)
    (where,) = (await RoundTopic(caller.services, code).load(None)).course(caller.player_id).players
    assert (where.hole, where.cards_left) == (2, None)
    assert await refusal(holes.tee(caller, code, 3)) == "hole_not_reached"
