"""Each fact that a reason states is counted again with the engine."""

from pathlib import Path

import pytest
from hypothesis import assume, given

from benchmarks._claims import holds
from game import app  # noqa: F401 (registers the wording)
from game.engine.deals import numbered_deck
from game.engine.history import History
from game.engine.messages import Message
from game.engine.position import Status
from game.engine.rules import Rules
from game.solver.answers import Habit
from game.solver.coach import advise
from game.solver.hindsight import winning_line
from game.solver.moves import MoveEvaluator
from game.solver.reasons import compare
from game.web.wording.catalog import word
from tests.solver.plain import laid_out, legal_moves, seeded, small_positions

# Written by `python -m benchmarks.reasons --save`.
MISTAKES = Path(__file__).parents[1] / "data" / "mistakes.csv"


def real_mistakes():
    for row in MISTAKES.read_text().splitlines():
        rules, number, line, *runs = row.split(",")
        game = History.replayed(numbered_deck(int(number)), Rules(rules), line, len(line))
        yield game.position, *(tuple(run.split()) for run in runs)


def test_over_500_real_mistakes_each_fact_is_true_and_tells_the_moves_apart():
    habits, specific = [], 0
    for position, better, played, at_best in real_mistakes():
        fact, habit = compare(position.sight, better, played, at_best)
        habits.append(habit)
        assert "{" not in word(fact)
        if fact.code != "why_deep":
            specific += 1
            assert holds(fact, position, better, played), (fact, position)
            assert not holds(fact, position, played, better), (fact, position)

    assert len(habits) == 500
    assert specific >= 400
    assert set(habits) == {*Habit, None}


def test_a_fact_with_a_wrong_figure_does_not_hold():
    for position, better, played, at_best in real_mistakes():
        fact = compare(position.sight, better, played, at_best).fact
        if "count" in fact.params:
            wrong = Message(fact.code, **fact.params | {"count": fact.params["count"] + 1})
            assert not holds(wrong, position, better, played)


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
    elif fact.code not in {"why_close", "why_deep"}:
        evaluator = MoveEvaluator(sight)
        rival, _ = evaluator.runner_up(sight, evaluator.evaluate(sight))
        assert holds(fact, position, advice.run, rival)


@pytest.mark.parametrize(
    ("columns", "stock", "reason"),
    [
        (["8C"], "", "Take the 8 of clubs. That clears the last card."),
        (["TC 9C 8C"], "", "Take the 8 of clubs. It starts a run that clears all 3 cards."),
        (["2C"], "3D", "Draw. No card plays on the waste."),
        (
            ["8C", "9C 3C"],
            "2D 7D",
            "Draw. Taking the 8 of clubs spends the last card that the 9 of clubs could be played "
            "on.",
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
