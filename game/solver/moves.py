"""The value of a move that the coach did not choose."""

from typing import Final

import numpy as np

from game.engine.position import DRAW, Move, Sight
from game.solver.answers import Run
from game.solver.counting import after_run, legal_moves
from game.solver.evaluation import Evaluation, Evaluator
from game.solver.states import STATE, cards_of_run

# A rival is close if it keeps this share of the chance and is within this many points,
_CLOSE_SHARE: Final = 0.9
_CLOSE_CHANCE: Final = 0.02
# or, with no win in sight, if it leaves no more than this many extra cards.
_CLOSE_CARDS: Final = 0.2


class MoveEvaluator(Evaluator):
    def chance_after_draw(self, sight: Sight) -> float:
        """The evaluation's chance, without the search for fewest cards that a lost game needs."""
        ends = self._runs_from(sight)[:, STATE]
        if ends[-1] == 0:
            return 1.0
        return self.chance_at(sight.columns, ends.tolist()) if self._may_win(sight, ends) else 0.0

    def share_kept(self, sight: Sight, evaluation: Evaluation, move: Move) -> float:
        """How much of the best chance a move keeps.

        A share, and from one search where possible, so that the small differences between two
        searches are never charged to the player.
        """
        if move == evaluation.move or evaluation.clearing:
            return 1.0
        after = sight if move == DRAW else after_run(sight, (move,))
        ends = self._ends_after(sight, move)
        if 0 in ends:
            return 1.0
        searched = [evaluation.chances[end] for end in ends if end in evaluation.chances]
        chance = max(searched) if searched else self.chance_at(after.columns, ends)
        return chance / evaluation.chance

    def estimated_chances(self, sight: Sight, moves: tuple[Move, ...]) -> list[float]:
        """A rough chance of winning after each move, from the table alone. 0 for all is a proof."""
        if not self._may_win(sight, self._runs_from(sight)[:, STATE]):
            return [0.0] * len(moves)
        return [float(self._win_table[-1][self._ends_after(sight, m)].max()) for m in moves]

    def continuation(self, sight: Sight, evaluation: Evaluation, move: Move) -> Run:
        """The best run that starts with the move, by what the evaluation has already found."""
        return self._continuation(sight, evaluation, move)[1]

    def runner_up(self, sight: Sight, evaluation: Evaluation) -> tuple[Run, bool]:
        """The best run that starts with another move, and whether it is nearly as good."""
        values = {move: self._continuation(sight, evaluation, move) for move in legal_moves(sight)}
        (_, best_estimate), _ = values.pop(evaluation.move)
        (chance, estimate), run = max(values.values(), key=lambda found: found[0])
        if evaluation.clearing:
            return run, best_estimate - estimate <= _CLOSE_CARDS
        least = max(evaluation.chance * _CLOSE_SHARE, evaluation.chance - _CLOSE_CHANCE)
        return run, chance >= least

    def _ends_after(self, sight: Sight, move: Move) -> list[int]:
        return self.ends(sight)[:1] if move == DRAW else self.ends(after_run(sight, (move,)))

    def _continuation(
        self, sight: Sight, evaluation: Evaluation, move: Move
    ) -> tuple[tuple[float, float], Run]:
        """The run comes with its searched chance (0 if it was not searched) and its estimate."""
        first = () if move == DRAW else (move,)
        after = after_run(sight, first)
        found = self._runs_from(after)[: None if first else 1]
        ends = found[:, STATE]
        estimates = (self._clear_table if evaluation.clearing else self._win_table)[-1][ends]
        chances = [evaluation.chances.get(end, 0.0) for end in ends.tolist()]
        # The sort is stable and rows are in order of length, so a tie goes to the longest run.
        row = int(np.lexsort((estimates, chances))[-1])
        run = (*first, *cards_of_run(found, row, after.columns))
        return (chances[row], float(estimates[row])), run
