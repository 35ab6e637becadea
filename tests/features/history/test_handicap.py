"""Grading, and what is worked out from the grades."""

import asyncio
from dataclasses import replace
from datetime import date

from game.analysis import jobs
from game.engine.history import History
from game.engine.position import DRAW
from game.engine.rules import Rules
from game.features.history import grades, grading, handicap, store, view
from game.features.history.grades import Grade, GradeBook, Mistake
from game.model import days
from game.play import coaching
from game.players import erasing
from game.solver.answers import Habit
from game.store import keys
from tests.features.history.games import entries_of, finish, only_draws, play_out
from tests.features.history.test_packing import ENTRY
from tests.support.in_process import Versioned, deal, move, solver_of, step


async def form_of(caller, rules=Rules.CLASSIC):
    await grading.grade_waiting(caller)
    book = await store.load_grades(caller.services.redis, caller.player_id)
    return view.form_view(await entries_of(caller), book, rules, caller.services.now_ms())


def graded(*all_grades, **fields):
    """Relaxed games, newest first."""
    entries = [replace(ENTRY, game=f"g{n}", **fields) for n in range(len(all_grades))]
    tags = map(grades.tag_of, entries)
    return entries, GradeBook(True, dict(zip(tags, all_grades, strict=True)))


async def test_the_coachs_own_moves_give_zero(caller):
    game = await deal(caller, 1)
    playout = await caller.services.solver.run(jobs.play_out, game.history.position, 0)
    await move(caller, game, *playout.moves)
    form = await form_of(caller)
    assert (form["handicap"], form["games"], form["habits"]) == (0, 1, [])


async def test_careless_draws_are_the_costliest_habit_and_undoing_them_hides_nothing(caller):
    game = await finish(caller, 1, only_draws)
    await play_out(caller, await step(caller, game, History.restarted))
    form = await form_of(caller)
    assert form["handicap"] > 100
    assert form["habits"][0]["habit"] is Habit.DREW_EARLY
    assert (await form_of(caller, Rules.RELAXED))["handicap"] is None

    (mistake,) = await grading.recent_mistakes(caller.services, caller.player_id, 1)
    assert mistake.history.position.playable
    assert mistake.history.redone().moves[-1] == DRAW
    assert form["habits"][0]["examples"][0]["move"] == mistake.history.position.moves + 1


async def test_a_hint_or_a_taken_back_draw_keeps_a_game_out_and_an_undone_play_does_not(caller):
    hinted = await deal(caller, 2)
    await coaching.hint(caller, solver_of(caller), Versioned(hinted.id, hinted.version))
    await play_out(caller, hinted)
    for first in (DRAW, "AC"):
        game = await move(caller, await deal(caller, 2), first)
        await play_out(caller, await step(caller, game, History.undone))
    assert [entry.game for entry in handicap.counted(await entries_of(caller))] == [game.id]


async def test_grades_that_arrive_after_an_erase_are_dropped(caller, monkeypatch):
    await finish(caller)
    asked, erased = asyncio.Event(), asyncio.Event()

    async def slow_search(*_):
        asked.set()
        await erased.wait()
        return 1.0, []

    monkeypatch.setattr(caller.services.solver, "run", slow_search)
    task = asyncio.create_task(grading.grade_waiting(caller))
    await asked.wait()
    await erasing.erase(caller)
    erased.set()
    await task
    assert await caller.services.redis.call("KEYS", keys.of_player(caller.player_id, "*")) == []


def test_the_last_twenty_games_count_and_the_trend_rolls_over_older_ones():
    entries, book = graded(*[Grade(1)] * 20, *[Grade(3)] * 20)
    form = view.form_view(entries, book, Rules.RELAXED, 0)
    trend = [point["handicap"] for point in form["trend"]]
    assert (form["handicap"], form["games"]) == (9, 20)
    assert (trend[0], trend[-11], trend[-1]) == (27, 18, 9)


def test_a_habits_examples_come_from_different_games_first():
    def short_runs(*costs):
        return Grade(sum(costs), tuple(Mistake(cost, Habit.SHORT_RUN, cost) for cost in costs))

    entries, book = graded(short_runs(5, 4, 3), short_runs(1))
    (habit,) = view.form_view(entries, book, Rules.RELAXED, 0)["habits"]
    assert [example["cards_cost"] for example in habit["examples"]] == [5, 1, 4]


def test_a_sealed_daily_counts_but_gives_no_example():
    day = date(2031, 1, 1)
    entries, book = graded(Grade(2, (Mistake(3, Habit.SHORT_RUN, 2),)), kind="daily", day=day)
    sealed, unsealed = (
        view.form_view(entries, book, Rules.RELAXED, now_ms)["habits"][0]
        for now_ms in (days.sealed_until_ms(day) - 1, days.sealed_until_ms(day))
    )
    assert (sealed["strokes"], sealed["examples"]) == (18, [])
    assert [example["move"] for example in unsealed["examples"]] == [4]
