"""Grading, and what is worked out from the grades."""

import asyncio
from datetime import date, timedelta

import pytest

from game.analysis import jobs
from game.engine.history import History
from game.engine.levels import Level
from game.engine.position import DRAW
from game.engine.rules import Rules
from game.features.history import caps, grading, handicap, view
from game.features.history.jobs import Costs
from game.features.history.migration import open_history
from game.features.history.model import Mistake
from game.features.opponents import strokes
from game.model import days
from game.model.days import DAY_MS
from game.play import coaching
from game.play.handicaps import playing_handicap
from game.players import erasing, merging
from game.solver.answers import Habit
from game.store import keys
from tests.features.history.games import add, entries_of, entry, finish, only_draws, play_out
from tests.known import known_game
from tests.support.in_process import Versioned, deal, move, new_caller, solver_of, step

USUAL = handicap.USUAL_STAKES[Rules.RELAXED]


async def form_of(caller, rules=Rules.CLASSIC):
    await grading.grade_waiting(caller)
    form = await handicap.load_form(await open_history(caller), rules)
    return view.form_view(form, caller.services.now_ms())


@pytest.fixture
def graded_at(caller, monkeypatch):
    """`graded_at(cost)`: every game gets that cost and one mistake, with no search."""

    def set_cost(cost):
        async def search(*_):
            return Costs(cost, USUAL, [(0, Habit.SHORT_RUN, cost)])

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


async def test_the_moves_before_a_hint_a_taken_back_draw_or_giving_up_count_in_proportion(caller):
    hinted = await move(caller, await deal(caller, 1), *[DRAW] * 7)
    await coaching.hint(caller, solver_of(caller), Versioned(hinted.id, hinted.version))
    await play_out(caller, hinted)
    game = await move(caller, await deal(caller, 2), *[DRAW] * 3)
    await play_out(caller, await step(caller, game, History.undone))
    await move(caller, await deal(caller, 3), *[DRAW] * 15)
    game = await deal(caller, 4)
    await coaching.hint(caller, solver_of(caller), Versioned(game.id, game.version))
    await play_out(caller, game)
    helped, *counted = await entries_of(caller)
    assert helped.uncounted == "helped"
    assert [(each.uncounted, each.graded_line, each.share) for each in counted] == [
        (None, "d" * 15, 1),
        (None, "ddd", 0.25),
        (None, "d" * 7, 0.5),
    ]


async def test_only_the_first_attempt_at_a_deal_counts_even_if_a_copy_ends_first(caller):
    await add(caller, entry(0, deal="7", kind="practice"), entry(1, deal="7", cost=4))
    await add(caller, *(entry(n, deal="7", cost=0) for n in range(2, 22)))
    form = await form_of(caller, Rules.RELAXED)
    assert (form["handicap"], form["games"], form["provisional"]) == (36, 1, True)
    assert (await entries_of(caller))[0].uncounted == "repeat"


def test_games_weigh_as_much_as_was_at_stake_and_parts_add_up_to_whole_games():
    easy, hard = ([entry(0, cost=2 * size, stakes=USUAL * size)] * 10 for size in (0.3, 1.5))
    assert handicap.strokes(easy) == handicap.strokes(hard) == 18
    assert handicap.strokes([entry(0, cost=2, stakes=USUAL, level=Level.EASY)]) == 20.5
    halves = [entry(0, finished=False, line="d" * 7, cost=1)] * 50
    assert (len(handicap.latest(halves)), handicap.strokes(halves)) == (40, 18)
    provisional = [
        view.form_view(handicap.Form([], halves[:n]), 0)["provisional"] for n in (19, 20)
    ]
    assert provisional == [True, False]


async def test_strokes_rise_slowly_and_fall_at_once_and_a_merge_keeps_the_cap(caller, graded_at):
    async def after_twenty(player, first, cost):
        graded_at(cost)
        await add(player, *(entry(n, line="d") for n in range(first, first + 20)))
        return await playing_handicap(player, Rules.RELAXED, wait=60)

    assert await playing_handicap(caller, Rules.RELAXED) is None
    assert await after_twenty(caller, 0, 2) == 18
    assert await after_twenty(caller, 20, 2.6) == 22.2
    assert await after_twenty(caller, 40, 9) == 18 + caps.HARD_CAP
    assert (await form_of(caller, Rules.RELAXED))["handicap"] == 81
    other = new_caller(caller.services)
    await merging.merge(caller.services, caller.player_id, other.player_id)
    assert await playing_handicap(other, Rules.RELAXED) == 18 + caps.HARD_CAP
    assert await after_twenty(other, 60, 1) == 9


def test_a_low_fades_and_one_awful_first_game_earns_few_strokes():
    assert caps.Low(strokes=10, uptime_ms=0).at(40 * DAY_MS) == 20
    usual = strokes.assumed(None, Rules.RELAXED)
    assert usual < caps.capped([entry(0, cost=25)], low=225) < usual + 6


async def test_a_game_is_graded_once_it_ends_with_no_visit_to_the_history(
    caller, graded_at, monkeypatch
):
    graded_at(1)
    started = asyncio.Queue()
    start = grading.Grader.start
    monkeypatch.setattr(grading, "SECONDS_AFTER_A_GAME", 0)
    caller.services.works_ahead = True
    game = await move(caller, await deal(caller), *known_game()["moves"][:-1])
    monkeypatch.setattr(grading.Grader, "start", lambda *args: started.put_nowait(start(*args)))
    await move(caller, game, known_game()["moves"][-1])
    await (await started.get())
    assert [each.cost for each in await entries_of(caller)] == [1]


def test_a_handicap_is_at_most_the_cards_that_nine_holes_can_leave():
    assert handicap.strokes([entry(0, cost=30.0, stakes=0.1)]) == 9 * 35


async def test_grades_that_arrive_after_an_erase_are_dropped(caller, monkeypatch):
    await finish(caller)
    asked, erased = asyncio.Event(), asyncio.Event()

    async def slow_search(*_):
        asked.set()
        await erased.wait()
        return Costs(1, 1, [])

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
