"""The history's one search. It runs in a solver process."""

from game.engine.history import History
from game.solver.answers import Habit


def costs(history: History) -> tuple[float, list[tuple[int, Habit | None, float]]]:
    """The cards that the game's decisions cost, and each mistake's place, habit and cost."""
    from game.solver import review

    steps = review.grade(history).steps
    mistakes = [(at, step.habit, step.cards_cost) for at, step in enumerate(steps) if step.mistake]
    return sum(step.cards_cost for step in steps), mistakes
