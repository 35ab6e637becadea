"""Merged players' rounds, and the codes that people read out."""

import asyncio
import itertools
from datetime import timedelta

import pytest

from game.engine.rules import Rules
from game.features.rounds import ending, holes, joining, listing, model, secrecy, store
from game.model import spoken_codes
from game.players import erasing, merging
from tests.features.rounds.playing import hand_in, refusal, result, seen_by
from tests.support.crashes import crashes
from tests.support.in_process import Versioned, new_caller


async def merge(source, survivor):
    await merging.merge(source.services, source.player_id, survivor.player_id)


async def own_row(caller, code):
    return next(row for row in (await seen_by(caller, code)).players if row.you)


async def test_a_round_goes_on_under_the_survivor(services, caller):
    code, survivor = await joining.start(caller, "c", Rules.CLASSIC, 3), new_caller(services)
    first = await holes.tee(caller, code)
    await hand_in(caller, code, cards=1)
    second = await holes.tee(caller, code)

    await merge(caller, survivor)

    assert (await holes.tee(survivor, code)).id == second.id
    await hand_in(survivor, code)
    assert (await seen_by(survivor, code)).games == [first.id, second.id]
    assert [each.strokes for each in await listing.rounds_of(survivor)] == [[34, 35]]
    assert await secrecy.round_of(services, survivor.player_id, first.id, 1) == code
    await erasing.erase(survivor)
    assert not (await store.load(services, code)).seats


@pytest.mark.parametrize("starter_survives", [False, True])
async def test_the_first_try_at_each_hole_counts(services, caller, clock, starter_survives):
    code, phone = await joining.start(caller, "c", Rules.CLASSIC, 3), new_caller(services)
    await joining.join(phone, code)
    await hand_in(caller, code)
    in_play = await holes.tee(caller, code)
    clock.advance(timedelta(minutes=1))
    for cards in (2, 2, 1):
        await hand_in(phone, code, cards)
    second_try = await holes.tee(phone, code, 2)
    source, survivor = (phone, caller) if starter_survives else (caller, phone)

    await merge(source, survivor)

    assert (await own_row(survivor, code)).strokes == [35]
    assert (await holes.tee(survivor, code)).id == in_play.id != second_try.id
    await hand_in(survivor, code)
    assert (await own_row(survivor, code)).strokes == [35, 35, 34]
    assert await result(survivor, code) == (False, [(1, False), (None, True)])


async def test_a_second_try_that_is_still_open_scores_nothing(services, caller, clock):
    code, phone = await joining.start(caller, "c", Rules.CLASSIC, 3), new_caller(services)
    await joining.join(phone, code)
    await hand_in(caller, code, cards=1)
    clock.advance(timedelta(minutes=1))
    second_try = await holes.tee(phone, code)
    await merge(phone, caller)

    await holes.hand_in(caller, Versioned(second_try.id, second_try.version))

    assert (await own_row(caller, code)).strokes == [34]


async def test_a_final_result_does_not_change(caller, code, guest, clock):
    bo, phone = await guest(), await guest()
    for player, cards in ((caller, 0), (bo, 1), (phone, 2)):
        await hand_in(player, code, cards)
        clock.advance(timedelta(minutes=1))

    await merge(caller, phone)

    assert await result(phone, code) == (True, [(3, False), (2, False), (1, False)])
    assert (await own_row(phone, code)).strokes == [35]


async def test_invitations_and_bars_pass_to_the_survivor(services, caller, code, guest):
    invited, removed = await guest(), await guest()
    await ending.remove(caller, code, 3)
    rematch = await joining.rematch(caller, code)
    survivors = new_caller(services), new_caller(services)

    await asyncio.gather(*map(merge, (invited, removed), survivors))

    assert await refusal(joining.join(survivors[1], code)) == "left_round"
    late = await joining.start(caller, "c2", Rules.CLASSIC, 1, invited=[invited.player_id])
    for each in (rematch, late):
        assert (await store.load(services, each)).invited == [survivors[0].player_id]
    await erasing.erase(survivors[0])
    assert [(await store.load(services, each)).invited for each in (rematch, late)] == [[], []]


async def test_a_merge_that_stops_at_any_step_ends_the_same(services, clock):
    for last_step in itertools.count(0):
        survivor, phone = new_caller(services), new_caller(services)
        code = await joining.start(survivor, "c", Rules.CLASSIC, 3)
        await joining.join(phone, code)
        await hand_in(phone, code)
        clock.advance(timedelta(seconds=1))
        await hand_in(survivor, code, cards=1)

        has_crashed = await crashes(
            merge(phone, survivor),
            services,
            after_steps=last_step,
            is_step=lambda command, code=code: code in str(command),
        )
        await merging.finish_interrupted(services, grace_seconds=0)

        await hand_in(survivor, code)
        assert (await own_row(survivor, code)).strokes == [35, 35]
        if not has_crashed:
            break
    assert last_step > 5


async def test_a_code_is_found_as_it_was_heard(services, code):
    heard = f" {spoken_codes.grouped(code).lower().replace('0', 'o').replace('1', 'l')} "
    assert (len(code), await joining.resolve(new_caller(services), heard)) == (8, code)


async def test_wrong_codes_are_limited_but_lock_nobody_out_of_their_own(services, caller, code):
    stranger = new_caller(services)
    stranger.limiter.enabled = caller.limiter.enabled = True
    await stranger.limiter.spend([model.WRONG_CODES], model.WRONG_CODES.allowance - 1)
    assert [await joining.resolve(stranger, code) for _ in range(2)] == [code, code]

    assert await refusal(joining.resolve(stranger, model.round_code("guess"))) == "no_such_round"

    assert await refusal(joining.resolve(stranger, code)) == "over_limit"
    assert await joining.resolve(caller, code) == code


async def test_rounds_whose_codes_collide_stay_apart(services, caller, monkeypatch):
    real, other = model.round_code, new_caller(services)
    monkeypatch.setattr(model, "round_code", lambda _, attempt: real(caller.player_id, attempt))

    codes = [await joining.start(each, "c", Rules.CLASSIC, 1) for each in (caller, other) * 2]

    assert codes[0] == codes[2] != codes[1] == codes[3]
