"""The history's one search. It runs in a solver process."""

from statistics import fmean
from typing import NamedTuple

from game.engine.history import History
from game.solver.answers import Habit


class Costs(NamedTuple):
    """In cards that are expected to be left."""

    # What the game's decisions cost, against the coach's.
    cards: float
    # What picking a playable card at random would have cost, at the same decisions.
    stakes: float
    # Each mistake's place, habit and cost.
    mistakes: list[tuple[int, Habit | None, float]]


def costs(history: History) -> Costs:
    from game.solver import review
    from game.solver.cards_left import CardsLeft

    steps = review.grade(history).steps
    mistakes = [(at, step.habit, step.cards_cost) for at, step in enumerate(steps) if step.mistake]
    cards_left, stakes = CardsLeft(), 0.0
    for position in list(history.positions())[:-1]:
        if len(position.playable) > 1:
            after_each = cards_left.after_each(position.sight, position.playable)
            stakes += fmean(after_each) - min(after_each)
    return Costs(sum(step.cards_cost for step in steps), stakes, mistakes)
