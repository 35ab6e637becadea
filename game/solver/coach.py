"""Advice from what a player can see. Nothing here can learn the order of the stock."""

from collections.abc import Callable

from game.engine.errors import IllegalMoveError
from game.engine.messages import Message
from game.engine.position import DRAW, Move, Position, Sight, Status
from game.solver import reasons
from game.solver.answers import Advice, Playout
from game.solver.counting import playable
from game.solver.evaluation import Evaluation, Evaluator
from game.solver.moves import MoveEvaluator


def advise(sight: Sight) -> Advice:
    """The same Sight always gets the same advice."""
    if not any(sight.columns):
        raise IllegalMoveError("already_won")
    if not sight.unseen and not playable(sight):
        raise IllegalMoveError("nothing_to_hint")
    evaluator = MoveEvaluator(sight)
    evaluation = evaluator.evaluate(sight)
    return advice_from(evaluation, _why(sight, evaluator, evaluation))


def advice_from(evaluation: Evaluation, why: Message) -> Advice:
    reason = reasons.reason(evaluation, why)
    named = reasons.named(reason)
    return Advice(evaluation.move, evaluation.chance, reason, evaluation.run, named)


def _why(sight: Sight, evaluator: MoveEvaluator, evaluation: Evaluation) -> Message:
    """What sets the coach's move apart from the next best."""
    if fact := reasons.without_comparing(sight, evaluation.run):
        return fact
    rival, is_close = evaluator.runner_up(sight, evaluation)
    if is_close and rival:
        return reasons.close(rival)
    return reasons.compare(sight, evaluation.run, rival).fact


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
