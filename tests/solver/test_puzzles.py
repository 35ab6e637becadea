"""Each puzzle is proved again with exact fractions, by the plain search."""

from dataclasses import replace
from functools import cache
from itertools import count

import pytest

from benchmarks._claims import holds
from game.engine.position import DRAW
from game.engine.rules import Rules
from game.features.puzzles.model import StoredPuzzle
from game.solver.answers import PUZZLE_LEVELS, Goal, Habit, Puzzle
from game.solver.puzzles import MARGIN, generate, mark, puzzle_at
from tests.solver.plain import blind_values, clearing, laid_out, replayed, winning


@cache
def generated(rules, level, habit):
    return next(filter(None, (generate(rules, level, habit, seed) for seed in count(1))))


def runs_from(position, start=()):
    yield start
    for card in position.playable:
        yield from runs_from(position.after(card), (*start, card))


def value_of(position, run, goal):
    end, payoff = replayed(position, run), winning if goal is Goal.WIN else clearing
    if not end.cards_left or not end.stock:
        return payoff(end.cards_left)
    return float(blind_values(end, payoff)[DRAW])


@pytest.mark.parametrize(
    ("rules", "level"), [("classic", 1), ("relaxed", 2), ("strict", 3), ("classic", 4)]
)
def test_one_run_is_clearly_best_and_the_tempting_one_is_not(rules, level):
    puzzle = generated(Rules(rules), level, None)
    position = StoredPuzzle.of(puzzle).position
    values = {run: value_of(position, run, puzzle.goal) for run in runs_from(position)}
    best = max(values, key=values.get)

    assert (position.rules, puzzle.level, puzzle.goal) == (rules, level, Goal.WIN)
    assert set(puzzle.tempting) != set(best)
    for run, value in values.items():
        marking = mark(puzzle, run)
        assert marking.is_right == (set(run) == set(best))
        assert marking.is_right or values[best] - value >= MARGIN - 1e-5
        assert marking.other.run == (puzzle.tempting if marking.is_right else run)
        for shown in (marking.best, marking.other):
            assert shown.value == pytest.approx(abs(values[shown.run]), abs=1e-4)


@pytest.mark.parametrize("habit", Habit)
def test_each_habit_has_puzzles_that_a_true_fact_explains(habit):
    puzzle = generated(Rules.CLASSIC, 2, habit)
    marking = mark(puzzle, puzzle.tempting)
    best, wrong = marking.best.run, marking.other.run
    shared = next(n for n in range(len(wrong), -1, -1) if best[:n] == wrong[:n])
    reason = marking.reason.params["reason"] if shared else marking.reason
    position = replayed(StoredPuzzle.of(puzzle).position, wrong[:shared])

    assert puzzle.habit is habit
    assert holds(reason.params["why"], position, best[shared:], wrong[shared:])


def test_the_top_level_has_more_to_see_than_the_first():
    easy, hard = (generated(Rules.CLASSIC, level, None) for level in (1, PUZZLE_LEVELS))

    def choices(puzzle):
        return len(list(runs_from(StoredPuzzle.of(puzzle).position)))

    assert hard.level == PUZZLE_LEVELS
    assert choices(hard) > choices(easy)


def test_a_position_is_a_puzzle_only_if_the_tempting_run_is_wrong():
    sight = laid_out("8C", "9D 8D", waste="7H", stock="2C 2D").sight

    assert puzzle_at(sight, [("8C",)]).tempting == ("8C",)
    assert puzzle_at(sight, [("8D", "9D", "8C")]) is None
    assert puzzle_at(replace(sight, waste="3H"), [()]) is None


def test_two_equally_good_runs_make_no_puzzle():
    assert puzzle_at(laid_out("8C", "8D", waste="7H", stock="7C").sight, [()]) is None


def test_a_position_that_is_lost_anyway_makes_no_puzzle_but_a_stored_one_is_still_marked():
    position = laid_out("8C", "KD 9D 8D", waste="7H", stock="2D 4S")
    assert puzzle_at(position.sight, [("8C",)]) is None

    marking = mark(Puzzle(position.sight, Goal.FEWEST_CARDS, ("8C",), None, 1), ("8C",))
    assert (marking.best.run, marking.other.run) == (("8D", "9D", "8C"), ("8C",))
    assert (marking.best.value, marking.other.value) == pytest.approx((1, 3))
