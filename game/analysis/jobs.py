"""The searches that a web process can ask for.

They run in a solver process. The imports are inside the functions, so that a web process can name
a job without loading Numba.
"""

from game.engine.history import History
from game.engine.position import Move, Position, Sight
from game.solver.answers import Advice, Attempt, Best, Grades, Playout, Run


def advise(sight: Sight) -> Advice:
    from game.solver import coach

    return coach.advise(sight)


def play_out(position: Position) -> Playout:
    from game.solver import coach

    return coach.play_out(position)


def grade_to_mistake(history: History) -> Grades:
    from game.solver import review

    return review.grade(history, stop_at_mistake=True)


def grade_rest(question: tuple[History, Grades]) -> Grades:
    from game.solver import review

    return review.grade(*question)


def attempt(question: tuple[Sight, Run, Move]) -> Attempt:
    from game.solver import review

    return review.attempt(*question)


def last_winnable(history: History) -> int | None:
    from game.solver import hindsight

    return hindsight.last_winnable(history)


def best(position: Position) -> Best:
    from game.solver import hindsight

    return hindsight.best(position)
