"""Histories that release 1.1 packed, and games that release 1.0 stored without one."""

import asyncio
from datetime import date, timedelta

import pytest

from game.engine.deals import numbered_deck
from game.engine.rules import Rules
from game.features.history import migration, model, recording, released
from game.features.history.model import Mistake
from game.features.rounds.kind import Hole
from game.model import lifetimes
from game.runtime.clock import in_ms
from game.solver.answers import Habit
from game.store import keys
from tests.features.history.games import add, entries_of, entry, finish
from tests.support.in_process import deal, move, new_caller

# As release 1.1 wrote them.
DECK = "1d025d849be9f3cf13e4d480b0e87e04d19646007f4d0a88971d61a39108"
PACKED = [
    bytes.fromhex("010000000000000000000000000101ba60d338000103028f0302038a020237"),
    bytes.fromhex(f"0102056461696c7901ba60d337ff1105028f03{DECK}0b4ed6020237017f"),
    bytes.fromhex(f"0101c71c71c71c71c71c71c71c7101ba60d338002200028f03{DECK}12020237"),
]
GRADES = bytes.fromhex("0101a753cb6200e10210c7c8000a4f50b3003200")
ENDED_MS = 1_900_000_000_000
ORDINARY_ID, HOLE_ID = "AAAAAAAAAAAAAAAB", "o-" + "x" * 16


@pytest.fixture
async def old_keys(caller):
    """A player with those three games."""
    await deal(caller)
    history, grades = (keys.of_player(caller.player_id, part) for part in ("history", "grades"))
    await caller.services.redis.call("RPUSH", history, *PACKED)
    await caller.services.redis.call("SET", grades, GRADES)
    return history, grades


async def test_every_field_and_grade_is_kept_in_the_same_order(caller, old_keys):
    tabs = [new_caller(caller.services, caller.player_id) for _ in range(3)]
    (ordinary, daily, hole), *others = await asyncio.gather(*map(entries_of, tabs))
    assert others == [[ordinary, daily, hole]] * 2
    assert {(each.score, each.cards_left, each.line) for each in others[0]} == {(655, 3, "06d")}
    assert (ordinary.game, ordinary.number, ordinary.ended_ms) == (ORDINARY_ID, "906", ENDED_MS)
    assert (ordinary.rules, ordinary.unaided_line, ordinary.cost) == (Rules.RELAXED, "06d", 2.25)
    assert ordinary.mistakes == (Mistake(4, Habit.WRONG_TWIN, 1.4), Mistake(50, None, 0))
    assert (daily.kind, daily.day, daily.deck) == ("daily", date(2030, 1, 1), numbered_deck(1))
    assert (daily.ended_ms, daily.unaided_line, daily.cost) == (ENDED_MS - 1, "dd", 0.5)
    assert (hole.game, hole.hole, hole.rules) == (HOLE_ID, 18, Rules.STRICT)
    assert (hole.finished, hole.unaided_line, hole.cost) == (False, None, None)
    assert (ordinary.repeat, daily.repeat, hole.repeat) == (False, True, False)
    assert not await caller.services.redis.call("EXISTS", *old_keys)


async def test_a_finish_migrates_too_and_finds_its_own_earlier_entry(caller, old_keys):
    await add(caller, entry(0, game=HOLE_ID, ended_ms=caller.services.now_ms()))
    assert [each.game for each in await entries_of(caller)] == [HOLE_ID, ORDINARY_ID, "daily"]


async def test_damage_hides_no_other_game_and_the_list_is_then_left_alone(caller, old_keys):
    redis, (history, grades) = caller.services.redis, old_keys
    await redis.call("LPUSH", history, b"\x02from a later version")
    await redis.call("SET", grades, GRADES[:-1])
    assert [each.cost for each in await entries_of(caller)] == [2.25, None, None]
    assert await redis.call("LLEN", history) == 4


def test_an_entry_cut_short_is_not_read():
    assert {released.read_entry(raw[:size]) for raw in PACKED for size in range(len(raw))} == {None}


async def test_games_from_before_the_history_are_listed_once(services, clock):
    with_history, services.all_listeners = services.all_listeners, []
    caller = new_caller(services)
    stuck = await finish(caller, 1)
    clock.advance(timedelta(minutes=1))
    given_up = await move(caller, await deal(caller, 2), "AC")
    await deal(caller, 3)
    services.all_listeners = with_history

    latest = await finish(caller, 4)
    await caller.transact(lambda tx: recording.record(tx, stuck))
    assert [each.game for each in await entries_of(caller)] == [latest.id, given_up.id, stuck.id]


async def test_a_hole_that_was_handed_in_untouched_is_dated_by_its_round(caller, clock):
    game_id, expires_ms = (await deal(caller)).id, clock() + in_ms(lifetimes.ROUND)

    async def make_a_hole(tx):
        game = await tx.game(game_id)
        game.kind = Hole(round="code", number=1, holes=1, expires_ms=expires_ms, handed_in=True)
        return game

    expected = model.entry_for(await caller.transact(make_a_hole), clock())
    expected.format = expected.FORMAT
    assert await migration.find_entry(caller, game_id) == expected
