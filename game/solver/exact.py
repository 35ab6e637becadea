"""The exact value of every run from a small position, to a player who cannot see the stock."""

from typing import Final

import numpy as np

from game.engine.cards import rank_of
from game.engine.deals import COLUMN_CARDS
from game.engine.position import Sight
from game.solver.answers import Goal, Run
from game.solver.counting import after_run
from game.solver.estimate import estimate_table
from game.solver.evaluation import WIN_PAYOFFS
from game.solver.lookahead import Limits, look_ahead
from game.solver.states import (
    RANK_SLOTS,
    STATE,
    Ints,
    cards_of_run,
    find_runs,
    run_buffer,
    state_of,
    state_space,
)
from game.solver.stocks import Stocks

# The search maximises, and needs values above 0: a game is worth this, less the cards it leaves.
NO_CARDS: Final = COLUMN_CARDS + 1
CARDS_PAYOFFS: Final = NO_CARDS - np.arange(COLUMN_CARDS + 1, dtype=np.float32)
EXHAUSTIVE: Final = Limits(threshold=0.0, pairs=0, min_stops=4000)


def rank_counts(sight: Sight) -> Ints:
    ranks = np.array([rank_of(card) for card in sight.unseen], np.intp)
    return np.bincount(ranks, minlength=RANK_SLOTS).astype(np.int32)


class ExactSearch:
    """Runs that leave the same columns are the same choice, since a draw covers the waste."""

    def __init__(self, sight: Sight) -> None:
        self._sight = sight
        self._space = state_space(sight.columns, sight.rules)
        self._runs = run_buffer(self._space)

    def end_of(self, run: Run) -> int:
        return state_of(self._space, after_run(self._sight, run).columns)

    def runs_after(self, start: Run = ()) -> dict[int, Run]:
        """For each state that can be reached by going on from ``start``, the further plays."""
        sight = after_run(self._sight, start)
        count = find_runs(self._space, self._runs, self.end_of(start), rank_of(sight.waste))
        found = self._runs.found[:count]
        ends, rows = np.unique(found[:, STATE], return_index=True)
        pairs = zip(ends.tolist(), rows.tolist(), strict=True)
        return {end: cards_of_run(found, row, sight.columns) for end, row in pairs}

    def values(self, ends: list[int], goal: Goal) -> dict[int, float] | None:
        """The chance of winning, or minus the cards left. None if anything went unsearched."""
        counts = rank_counts(self._sight)
        payoffs = WIN_PAYOFFS if goal is Goal.WIN else CARDS_PAYOFFS
        table = estimate_table(self._space, counts, payoffs)
        first = np.array(ends, np.int32)
        if not table[-1][first].any():
            return dict.fromkeys(ends, 0.0)
        stocks = Stocks.within(counts)
        values, complete = look_ahead(self._space, self._runs, table, stocks, first, EXHAUSTIVE)
        offset = 0 if goal is Goal.WIN else NO_CARDS
        return dict(zip(ends, (values - offset).tolist(), strict=True)) if complete else None
