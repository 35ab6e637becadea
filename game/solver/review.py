"""Split the swings of a game into what the player decided and what the stock dealt."""

from dataclasses import replace
from typing import Final

from game.engine.history import History
from game.engine.position import DRAW, Move, Sight
from game.solver import reasons
from game.solver.answers import MISTAKE_CARDS, MISTAKE_CHANCE, Attempt, Grades, Run, Step, first_run
from game.solver.cards_left import CardsLeft
from game.solver.coach import advice_from, advise
from game.solver.counting import legal_moves
from game.solver.evaluation import Evaluation
from game.solver.moves import MoveEvaluator

# A move that keeps this share of the chance, or leaves this much more, differs only by rounding.
_AS_GOOD: Final = 1 - 1e-5
_CARDS_ROUNDING: Final = 1e-3


def grade(
    history: History, begun: Grades | None = None, *, stop_at_mistake: bool = False
) -> Grades:
    """Each move is judged by what could be seen before it, so undrawn cards change nothing.

    Stopping at a mistake leaves out its luck, which would take another search. Given as ``begun``,
    such grades go on from the last draw before the mistake.
    """
    sights = [position.sight for position in history.positions()]
    moves = history.moves
    steps = list(begun.steps[:-1]) if begun else []
    while steps and steps[-1].move != DRAW:
        steps.pop()
    grader = _Grader(sights[len(steps)], begun.table_sight if begun else None)
    opening_chance, followed = (
        (begun.opening_chance, begun.followed) if begun else (grader.chance, 0)
    )
    for index in range(len(steps), len(moves)):
        run = first_run(moves[index:])
        step, is_coachs = grader.decide(sights[index], run)
        followed += is_coachs and followed == index
        if stop_at_mistake and step.mistake:
            steps.append(step)
            break
        if not run:
            grader.see_draw(sights[index + 1])
            step = replace(step, chance=grader.chance, luck=grader.chance - step.chance)
        steps.append(step)
    return Grades(opening_chance, tuple(steps), followed, grader.cards_left.table_sight)


def attempt(sight: Sight, played: Run, move: Move) -> Attempt:
    """Whether ``move`` avoids a mistake, at a point where the player's run was ``played``."""
    evaluator = MoveEvaluator(sight)
    evaluation = evaluator.evaluate(sight)
    first = played[0] if played else DRAW
    if first == evaluation.move:
        return Attempt(move == first, advise(sight))
    at_best = evaluator.continuation(sight, evaluation, first)
    better = advice_from(evaluation, reasons.compare(sight, evaluation.run, played, at_best).fact)
    if move in {first, evaluation.move}:
        return Attempt(move != first, better)
    step, _ = _Grader(sight).decide(sight, evaluator.continuation(sight, evaluation, move))
    return Attempt(not step.mistake, better)


class _Grader:
    """Follows one game, carrying the chance forward within each run."""

    def __init__(self, sight: Sight, table_sight: Sight | None = None) -> None:
        self.cards_left = CardsLeft(table_sight)
        self.see_draw(sight)

    def see_draw(self, sight: Sight) -> None:
        self._evaluator = MoveEvaluator(sight)
        self._evaluation: Evaluation | None = None
        if len(legal_moves(sight)) > 1:
            self._evaluation = self._evaluator.evaluate(sight)
            self.chance = self._evaluation.chance
        else:
            self.chance = self._evaluator.chance_after_draw(sight)

    def decide(self, sight: Sight, run: Run) -> tuple[Step, bool]:
        """The grade of the run's first move, and whether it is the coach's own."""
        move: Move = run[0] if run else DRAW
        evaluator, evaluation, self._evaluation = self._evaluator, self._evaluation, None
        free = Step(move, self.chance, cost=0.0, luck=0.0)
        if not evaluation and (
            len(legal_moves(sight)) == 1 or move == evaluator.obvious_move(sight)
        ):
            return free, True
        evaluation = evaluation or evaluator.evaluate(sight)
        if move == evaluation.move:
            return free, True
        share = evaluator.share_kept(sight, evaluation, move)
        cost = self.chance * (1 - share) if share < _AS_GOOD else 0.0
        coachs, players = self.cards_left.after_each(sight, (evaluation.move, move))
        cards_cost = players - coachs if players - coachs > _CARDS_ROUNDING else 0.0
        if not cost and not cards_cost:
            return free, False
        self.chance -= cost
        if mistake := cost >= MISTAKE_CHANCE or cards_cost >= MISTAKE_CARDS:
            at_best = evaluator.continuation(sight, evaluation, move)
            why, habit = reasons.compare(sight, evaluation.run, run, at_best)
        else:
            why, habit = reasons.close(run), None
        better = advice_from(evaluation, why)
        return Step(move, self.chance, cost, 0.0, better, cards_cost, mistake, habit), False
