"""Each fact that a reason states is counted again with the engine."""

from pathlib import Path

import pytest
from hypothesis import assume, given

from benchmarks._claims import holds
from benchmarks.reasons import prefers, read_row
from game import app  # noqa: F401 (registers the wording)
from game.engine.messages import Message
from game.engine.position import DRAW, Status
from game.solver.answers import Habit
from game.solver.coach import advise
from game.solver.counting import can_reach
from game.solver.facts import Choice, candidates
from game.solver.hindsight import winning_line
from game.solver.moves import MoveEvaluator
from game.solver.reasons import compare, deciding_fact
from game.web.wording.catalog import word
from tests.solver.plain import (
    blind_values,
    clearing,
    laid_out,
    legal_moves,
    replayed,
    seeded,
    small_positions,
)

# Written by `python -m benchmarks.reasons --first 5001 --file`.
MISTAKES = Path(__file__).parents[1] / "data" / "mistakes.csv"


def real_mistakes(step):
    return map(read_row, MISTAKES.read_text().splitlines()[::step])


def test_each_fact_about_a_real_mistake_is_true_and_tells_the_moves_apart():
    habits = set()
    for position, better, played, at_best in real_mistakes(4):
        facts = candidates(Choice(position.sight, better, played, at_best)) if played else ()
        for message, habit, otherwise in facts:
            habits.add(habit)
            assert "{" not in word(message)
            assert otherwise != position.sight
            assert holds(message, position, better, played), (message, position)
            assert not better or not holds(message, position, played, better), (message, position)
            for figure in message.params.keys() & {"count", "most"}:
                params = message.params | {figure: message.params[figure] + 1}
                assert not holds(Message(message.code, **params), position, better, played)

    assert habits == set(Habit) - {Habit.DREW_EARLY, Habit.WRONG_TWIN}


def test_the_fact_that_is_told_decides_the_choice_more_often_than_the_first_that_is_true():
    told = first = 0
    for position, better, played, at_best in real_mistakes(8):
        choice = Choice(position.sight, better, played, at_best)
        if played and 1 < len(position.stock) < 10 and (fact := deciding_fact(choice)):
            moves = better[0] if better else DRAW, played[0]
            told += not prefers(fact.otherwise, *moves)
            first += not prefers(next(candidates(choice)).otherwise, *moves)

    assert told > first


@pytest.mark.parametrize(
    ("columns", "stock", "on", "can"),
    [
        (["AS QC", "2C"], "3D", None, False),
        (["AS QC", "2C"], "3D JD", None, True),
        (["AS QC", "2C"], "3D JD", "2C", True),
        (["AS QC", "2C"], "2D JD", None, True),
        (["AS QC", "2C"], "2D JD", "2C", False),
    ],
)
def test_a_card_is_in_reach_only_if_some_draws_let_it_be_played(columns, stock, on, can):
    assert can_reach(laid_out(*columns, waste="7H", stock=stock).sight, "AS", on) is can


@seeded(300)
@given(small_positions())
def test_a_hints_reason_is_true(position):
    assume(position.status is Status.PLAYING)
    sight, advice = position.sight, advise(position.sight)
    fact, aim = advice.reason.params["why"], advice.reason.params.get("aim")

    assert (aim == Message("no_win_left")) == (advice.win_chance == 0)
    assert advice.win_chance or winning_line(position) is None
    if fact.code in {"why_only_move", "why_nothing_plays"}:
        assert legal_moves(position) == (advice.move,)
    elif fact.code == "why_wins":
        assert fact.params["count"] == len(advice.run) == position.cards_left
    elif fact.code not in {"why_close", "why_deep", "outcome_wins", "outcome_cards"}:
        evaluator = MoveEvaluator(sight)
        rival, _ = evaluator.runner_up(sight, evaluator.evaluate(sight))
        assert holds(fact, position, advice.run, rival)


@seeded(40)
@given(small_positions(stock=3))
def test_an_endings_outcome_is_exact(position):
    assume(position.status is Status.PLAYING and len(position.stock) > 1)
    sight, advice = position.sight, advise(position.sight)
    assume(outcome := advice.reason.params["why"].params.get("then"))
    evaluator = MoveEvaluator(sight)
    rival, _ = evaluator.runner_up(sight, evaluator.evaluate(sight))
    ends, said = [replayed(position, run) for run in (advice.run, rival)], outcome.params

    if outcome.code == "outcome_wins":
        wins = [blind_values(end)[DRAW] * said["orders"] for end in ends]
        assert [said["wins"], said["other"]] == wins
    else:
        left = [-float(blind_values(end, clearing)[DRAW]) for end in ends]
        assert [said["left"], said["other_left"]] == pytest.approx(left, abs=0.051)


@pytest.mark.parametrize(
    ("columns", "stock", "reason"),
    [
        (["8C"], "", "Take the 8 of clubs. That clears the last card."),
        (["TC 9C 8C"], "", "Take the 8 of clubs. It starts a run that clears all 3 cards."),
        (["2C"], "3D", "Draw. No card plays on the waste."),
        (
            ["8C", "9C 3C"],
            "2D 7D",
            "Draw. Keep the 8 of clubs to play 9♣ on later. Otherwise no card is left for that. "
            "That wins in 1 of the stock’s 2 possible orders, against 0.",
        ),
        (
            ["2C 8C"],
            "",
            "Take the 8 of clubs. It is the only move. No win is left, so clear what you can.",
        ),
    ],
)
def test_a_reason_reads_plainly(columns, stock, reason):
    assert word(advise(laid_out(*columns, waste="7H", stock=stock).sight).reason) == reason


def test_an_ending_says_what_each_move_clears_and_names_no_card_out_of_reach():
    advice = advise(laid_out("TD 2S KC", "AS QC 4S", "5S", "2C", waste="3H").sight)

    assert word(advice.reason) == (
        "Take the 4 of spades. That clears 2 cards: 4♠ 5♠. Taking the 2 of clubs clears at most 1. "
        "No win is left, so clear what you can."
    )
    assert advice.named == ("4S", "5S", "2C")


def test_of_two_equal_ranks_the_reason_says_what_is_uncovered():
    position = laid_out("AC KH", "7S KS", "8C AH AS", "4H 2H", waste="QC", stock="4D 5D 6C JD TD")

    fact, habit = compare(position.sight, ("KS",), ("KH",))

    assert habit is Habit.WRONG_TWIN
    assert word(fact) == (
        "This run uncovers the 7 of spades, and the run from the King of hearts does not. "
        "The stock has 6♣ to play it on."
    )
