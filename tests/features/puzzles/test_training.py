"""Which puzzle comes next, and what an answer changes."""

import asyncio

import msgspec
import pytest
from msgspec.structs import replace

from game.engine.errors import IllegalMoveError
from game.engine.rules import Rules
from game.features.history import grading
from game.features.puzzles import jobs, training
from game.features.puzzles.listener import PuzzlesListener
from game.features.puzzles.model import POINTS_A_LEVEL, RETURN_AFTER, Training
from game.model.errors import NotFoundError
from game.players import erasing, merging
from game.players.download import Download
from game.players.listener import MergedPlayer
from game.solver.answers import PUZZLE_LEVELS, Habit
from game.store import keys
from tests.features.history.games import only_draws, play_out
from tests.known import known_game
from tests.support.in_process import days_kept, deal, move, new_caller


async def next_puzzle(caller, habit=None):
    return (await training.next_puzzle(caller, habit))[0]


async def solve(caller):
    puzzle = await next_puzzle(caller)
    marking = await caller.services.solver.run(jobs.mark, (puzzle.puzzle, ()), 0)
    assert (await training.answer(caller, puzzle.id, marking.best.run))[0].is_right
    return puzzle


async def miss(caller):
    puzzle = await next_puzzle(caller)
    assert not (await training.answer(caller, puzzle.id, puzzle.puzzle.tempting))[0].is_right
    return puzzle


async def test_a_puzzle_stays_until_it_is_answered(caller):
    first = await next_puzzle(caller)
    assert await next_puzzle(new_caller(caller.services, caller.player_id)) == first
    assert await solve(caller) == first
    assert (await next_puzzle(caller)).id != first.id


async def test_a_prepared_puzzle_needs_no_search(caller):
    await next_puzzle(caller)
    await training.prepare(caller, None)
    (ready,) = (await training.load(caller)).ready
    await solve(caller)
    caller.services.solver = None
    assert await next_puzzle(caller) == ready


async def test_puzzles_get_harder_with_success_and_easier_with_a_miss(caller):
    levels = [(await solve(caller)).level for _ in range(POINTS_A_LEVEL)]
    assert (levels, (await miss(caller)).level) == ([1] * POINTS_A_LEVEL, 2)
    assert (await next_puzzle(caller)).level == 1


async def test_a_missed_puzzle_comes_back_once_and_earns_no_point(caller):
    missed = await miss(caller)
    between = [(await solve(caller)).id for _ in range(RETURN_AFTER)]
    assert missed.id not in between
    assert (await solve(caller)).id == missed.id
    stored = await training.load(caller)
    assert (stored.points, stored.solved, stored.missed) == (RETURN_AFTER, RETURN_AFTER + 1, [])


async def test_the_level_stops_at_both_ends(caller):
    puzzle = await next_puzzle(caller)
    top = Training(points=POINTS_A_LEVEL * PUZZLE_LEVELS - 1, current=puzzle)
    bottom = Training(current=puzzle)
    top.record((), is_right=True)
    bottom.record((), is_right=False)
    assert (bottom.level, top.level) == (1, PUZZLE_LEVELS)


async def test_puzzles_follow_the_rules_being_played_and_the_habit_asked_for(caller):
    await deal(caller, rules=Rules.STRICT)
    await next_puzzle(caller)
    puzzle = await next_puzzle(caller, Habit.DREW_EARLY)
    assert (puzzle.rules, puzzle.habit, puzzle.tempting) == ("strict", "drew_early", "")


async def test_new_puzzles_are_always_mixed_in_and_a_second_miss_ends_a_puzzle(caller):
    puzzle, stored, shown = await next_puzzle(caller), Training(), ""
    for _ in range(17):
        stored.add_ready(replace(puzzle), [])
        shown += "m" if stored.take_next(None).due else "n"
        stored.record((), is_right=False)
    assert shown == "nnnnn" + "mnn" * 4
    assert len(stored.missed) == shown.count("n") - shown.count("m")


async def test_a_players_own_game_gives_one_puzzle(caller):
    game = await deal(caller)
    game = await move(caller, game, *known_game()["moves"][:-12])
    game = await play_out(caller, game, only_draws)
    await grading.grade_waiting(caller)
    first, *later = [await solve(caller) for _ in range(3)]
    played = {(at.columns, at.waste) for at in game.history.positions()}
    assert (first.is_own, first.goal) == (True, "win")
    assert (first.position.columns, first.waste) in played
    assert not any(each.is_own for each in later)


async def test_a_merge_adds_the_counts_once_and_an_import_counts_nothing_twice(caller):
    phone, listener = new_caller(caller.services), PuzzlesListener()
    await solve(caller)
    missed = await miss(phone)
    for _ in range(2):
        await listener.merge(caller, MergedPlayer(phone.player_id, None, 0))
    await merging.merge(caller.services, phone.player_id, caller.player_id)
    stored = await training.load(caller)
    assert (stored.answered, stored.solved, stored.points) == (2, 1, 1)
    assert [each.id for each in stored.missed] == [missed.id]

    body = msgspec.json.encode({"format": 1, "record": {}, **await listener.export(caller)})
    newcomer = new_caller(caller.services)
    for each in (caller, newcomer, newcomer):
        await (await listener.read_download(Download(body)))(each)
        stored = await training.load(each)
        assert (stored.answered, stored.solved) == (2, 1)


async def test_an_answer_counts_once_and_a_bad_one_not_at_all(caller):
    puzzle = await next_puzzle(caller)
    with pytest.raises(IllegalMoveError):
        await training.answer(caller, puzzle.id, (puzzle.waste,))
    tabs = [new_caller(caller.services, caller.player_id) for _ in range(2)]
    runs = (), puzzle.position.playable[:1]
    first, second = await asyncio.gather(*map(training.answer, tabs, [puzzle.id] * 2, runs))
    assert first == second
    await next_puzzle(caller)
    marking, stored = await training.answer(caller, puzzle.id, ())
    assert (marking, stored.answered) == (first[0], 1)

    await miss(caller)
    with pytest.raises(NotFoundError):
        await training.answer(caller, puzzle.id, ())


async def test_a_search_that_finds_nothing_ends(caller, monkeypatch):
    searches = []

    async def find_nothing(*search):
        searches.append(search)

    monkeypatch.setattr(caller.services.solver, "run", find_nothing)
    with pytest.raises(NotFoundError, match="no_puzzle_found"):
        await next_puzzle(caller, Habit.LEFT_TALL_COLUMN)
    assert len(searches) == training.MOST_SEARCHES


async def test_progress_is_downloaded_and_erased(caller):
    missed = await miss(caller)
    key = keys.of_player(caller.player_id, "puzzles")
    saved = (await PuzzlesListener().export(caller))["puzzles"]
    assert (saved["answered"], saved["missed"][0]["waste"]) == (1, missed.waste)
    assert await days_kept(caller.services, key) == 400
    await erasing.erase(caller)
    assert not await caller.services.redis.call("EXISTS", key)
