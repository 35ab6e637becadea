"""Advice from what a player can see. Nothing here can learn the order of the stock."""

from collections.abc import Callable

from game.engine.errors import IllegalMoveError
from game.engine.position import DRAW, Move, Position, Sight, Status
from game.solver.answers import Advice, Playout
from game.solver.counting import playable
from game.solver.evaluation import Evaluation, Evaluator
from game.solver.reasons import reason_for


def advise(sight: Sight) -> Advice:
    """The same Sight always gets the same advice."""
    if not any(sight.columns):
        raise IllegalMoveError("The game is already won.")
    if not sight.unseen and not playable(sight):
        raise IllegalMoveError("There are no moves left.")
    return advice_from(sight, Evaluator(sight).evaluate(sight))


def advice_from(sight: Sight, evaluation: Evaluation) -> Advice:
    return Advice(evaluation.move, evaluation.chance, reason_for(sight, evaluation))


def play_out(position: Position, give_up: Callable[[Position], bool] = lambda _: False) -> Playout:
    """Follow ``advise`` to the end of the game, skipping the work that cannot change a move.

    ``give_up`` is asked after each move, and can end the game early.
    """
    if position.status is not Status.PLAYING:
        return Playout((), position, float(position.status is Status.WON))
    evaluator = Evaluator(position.sight)
    opening = evaluator.evaluate(position.sight)
    moves = [opening.move]
    while (position := position.after(moves[-1])).status is Status.PLAYING:
        if give_up(position):
            break
        if moves[-1] == DRAW:
            evaluator = Evaluator(position.sight)
        moves.append(_choose(evaluator, position.sight) if position.playable else DRAW)
    return Playout(tuple(moves), position, opening.chance)


def _choose(evaluator: Evaluator, sight: Sight) -> Move:
    return evaluator.obvious_move(sight) or evaluator.evaluate(sight).move
