"""Grading, and what is worked out from the grades."""

import asyncio
from datetime import date, timedelta

import pytest

from game.analysis import jobs
from game.engine.history import History
from game.engine.position import DRAW
from game.engine.rules import Rules
from game.features.history import grading, handicap, view
from game.features.history.migration import open_history
from game.features.history.model import Mistake
from game.model import days
from game.play import coaching
from game.players import erasing
from game.solver.answers import Habit
from game.store import keys
from tests.features.history.games import add, entries_of, entry, finish, only_draws, play_out
from tests.support.in_process import Versioned, deal, move, solver_of, step


async def form_of(caller, rules=Rules.CLASSIC):
    await grading.grade_waiting(caller)
    form = await handicap.load_form(await open_history(caller), rules)
    return view.form_view(form, caller.services.now_ms())


@pytest.fixture
def graded_at(caller, monkeypatch):
    """`graded_at(cost)`: every game gets that cost and one mistake, with no search."""

    def set_cost(cost):
        async def search(*_):
            return cost, [(0, Habit.SHORT_RUN, cost)]

        monkeypatch.setattr(caller.services.solver, "run", search)

    return set_cost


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

    (mistake,) = await grading.recent_mistakes(caller, 1)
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
    counted = await handicap.load_counted(await open_history(caller))
    assert [each.game for each in counted] == [game.id]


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


async def test_the_last_twenty_games_count_and_the_trend_rolls_over_older_ones(caller):
    older = [entry(n, cost=3) for n in range(20)]
    never_graded = [entry(n) for n in range(20, 120)]
    newest = [entry(n, cost=1, cards_left=n % 2) for n in range(120, 140)]
    await add(caller, *older, *never_graded, *newest, entry(140, imported=True))
    form = await form_of(caller, Rules.RELAXED)
    trend = [point["handicap"] for point in form["trend"]]
    assert (form["handicap"], form["games"], form["grading"]) == (9, 20, 0)
    assert (trend[0], trend[-11], trend[-1]) == (27, 18, 9)


async def test_only_the_games_in_the_handicap_keep_their_mistakes(caller, graded_at):
    graded_at(1)
    for first in (0, 20):
        await add(caller, *(entry(n, line="d") for n in range(first, first + 20)))
        await form_of(caller)
    entries = await entries_of(caller)
    assert [len(each.mistakes) for each in entries] == [1] * 20 + [0] * 20
    assert {each.cost for each in entries} == {1}


async def test_a_better_unaided_finish_is_graded_afresh_and_an_assisted_one_is_not(caller):
    await add(caller, entry(0, cost=2), entry(1, cost=2))
    await add(caller, entry(0, cards_left=2, line="dd"), entry(1, cards_left=2, assisted=True))
    assert {each.game: each.cost for each in await entries_of(caller)} == {"g0": None, "g1": 2}


async def test_a_game_dated_years_ahead_leaves_the_handicap_in_its_turn(caller, clock, graded_at):
    graded_at(1)
    clock.advance(timedelta(days=730))
    await add(caller, entry(0, ended_ms=clock(), cost=21))
    clock.advance(timedelta(days=-730))
    await add(caller, *(entry(n, ended_ms=clock(), line="d") for n in range(1, 20)))
    assert (await form_of(caller, Rules.RELAXED))["handicap"] == 18
    await add(caller, entry(20, ended_ms=clock(), line="d"))
    assert (await form_of(caller, Rules.RELAXED))["handicap"] == 9


def habits_of(*entries, now_ms=0):
    return view.form_view(handicap.Form(list(entries), list(entries)), now_ms)["habits"]


def test_a_habits_examples_come_from_different_games_first():
    def short_runs(number, *costs):
        mistakes = tuple(Mistake(cost, Habit.SHORT_RUN, cost) for cost in costs)
        return entry(number, cost=sum(costs), mistakes=mistakes)

    (habit,) = habits_of(short_runs(1, 5, 4, 3), short_runs(0, 1))
    assert [example["cards_cost"] for example in habit["examples"]] == [5, 1, 4]


def test_a_sealed_daily_counts_but_gives_no_example():
    day = date(2031, 1, 1)
    daily = entry(0, kind="daily", day=day, cost=2, mistakes=(Mistake(3, Habit.SHORT_RUN, 2),))
    sealed, unsealed = (
        habits_of(daily, now_ms=now_ms)[0]
        for now_ms in (days.sealed_until_ms(day) - 1, days.sealed_until_ms(day))
    )
    assert (sealed["strokes"], sealed["examples"]) == (18, [])
    assert [example["move"] for example in unsealed["examples"]] == [4]
