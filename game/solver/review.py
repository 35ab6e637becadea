"""Split the swings of a game into what the player decided and what the stock dealt."""

from itertools import pairwise
from typing import Final

from game.engine.history import History
from game.engine.position import DRAW, Move, Sight
from game.solver.answers import Grades, Step
from game.solver.coach import advice_from
from game.solver.counting import playable
from game.solver.evaluation import Evaluation, Evaluator

# A move that keeps this share of the chance differs from the best only by rounding.
_AS_GOOD: Final = 1 - 1e-5


def grade(history: History) -> Grades:
    """Each move is judged by what could be seen before it, so undrawn cards change nothing."""
    sights = [position.sight for position in history.positions()]
    evaluator = Evaluator(sights[0])
    opening = evaluator.evaluate(sights[0])
    evaluation: Evaluation | None = opening
    chance = opening.chance
    steps: list[Step] = []
    followed = 0
    for move, (before, after) in zip(history.moves, pairwise(sights), strict=True):
        cost, luck, better = 0.0, 0.0, None
        had_choice = len(playable(before)) + bool(before.unseen) > 1
        if chance and had_choice and move != evaluator.obvious_move(before):
            evaluation = evaluation or evaluator.evaluate(before)
            share = _share_kept(evaluator, evaluation, move, after)
            if share < _AS_GOOD:
                cost, better = chance * (1 - share), advice_from(before, evaluation)
        is_coachs = move == evaluation.move if evaluation else bool(chance) or not had_choice
        followed += is_coachs and followed == len(steps)
        chance -= cost
        evaluation = None
        if move == DRAW:
            evaluator = Evaluator(after)
            evaluation = evaluator.evaluate(after)
            luck, chance = evaluation.chance - chance, evaluation.chance
        steps.append(Step(move, chance, cost, luck, better))
    return Grades(opening.chance, tuple(steps), followed)


def _share_kept(evaluator: Evaluator, evaluation: Evaluation, move: Move, after: Sight) -> float:
    """How much of the best chance a move keeps.

    A share, and from one search where possible, so that the small differences between two
    searches are never charged to the player.
    """
    if move == evaluation.move or evaluation.clearing:
        return 1.0
    ends = evaluator.ends(after)[: 1 if move == DRAW else None]
    searched = [evaluation.chances[end] for end in ends if end in evaluation.chances]
    chance = max(searched) if searched else evaluator.chance_at(after.columns, ends)
    return chance / evaluation.chance
