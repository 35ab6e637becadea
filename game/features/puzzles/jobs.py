"""The searches behind puzzles. They run in a solver process."""

from game.engine.position import Sight
from game.engine.rules import Rules
from game.solver.answers import Habit, Marking, Puzzle, Run


def generate(order: tuple[Rules, int, Habit | None, int]) -> Puzzle | None:
    from game.solver import puzzles

    return puzzles.generate(*order)


def from_mistakes(mistakes: list[tuple[Sight, Run]]) -> list[Puzzle | None]:
    from game.solver import puzzles

    return [puzzles.puzzle_at(sight, [played]) for sight, played in mistakes]


def mark(answer: tuple[Puzzle, Run]) -> Marking:
    from game.solver import puzzles

    return puzzles.mark(*answer)
