"""How many cards a move is expected to leave, if all later play aims to leave few."""

from typing import Final

import numpy as np

from game.engine.cards import rank_of
from game.engine.position import DRAW, Move, Sight
from game.solver.counting import after_run
from game.solver.estimate import estimate_table
from game.solver.exact import CARDS_PAYOFFS, EXHAUSTIVE, NO_CARDS, rank_counts
from game.solver.lookahead import Limits, look_ahead
from game.solver.states import STATE, Ints, find_runs, run_buffer, state_of, state_space
from game.solver.stocks import Stocks

# The estimates only steer a search over the real stock, so one table serves for several draws.
_DRAWS_A_TABLE: Final = 5
_EXACT_STOCK: Final = 5
_RUNS_A_MOVE: Final = 4
_NARROW: Final = Limits(threshold=0.97, pairs=30_000, min_stops=16)


class CardsLeft:
    """For the sights of one game, in order. It uses nothing that a later draw reveals."""

    def __init__(self, table_sight: Sight | None = None) -> None:
        """Give another's ``table_sight`` to go on from there with the same answers."""
        self.table_sight = table_sight
        if table_sight:
            self._make_table(table_sight)

    def after_each(self, sight: Sight, moves: tuple[Move, ...]) -> list[float]:
        """The moves share one search, so that their difference is fair."""
        stock = len(sight.unseen)
        counts = rank_counts(sight)
        if not self.table_sight or len(self.table_sight.unseen) - stock >= _DRAWS_A_TABLE:
            self._make_table(sight)
        ends = [self._ends(sight, move) for move in moves]
        tried = np.unique(np.concatenate(ends))
        limits = EXHAUSTIVE if stock <= _EXACT_STOCK else _NARROW
        table, stocks = self._table[: stock + 1], Stocks.within(counts)
        values, _ = look_ahead(self._space, self._runs, table, stocks, tried, limits)
        return [NO_CARDS - float(values[np.isin(tried, some)].max()) for some in ends]

    def _make_table(self, sight: Sight) -> None:
        self.table_sight = sight
        self._space = state_space(sight.columns, sight.rules)
        self._runs = run_buffer(self._space)
        self._table = estimate_table(self._space, rank_counts(sight), CARDS_PAYOFFS)

    def _ends(self, sight: Sight, move: Move) -> Ints:
        """The states worth trying as the end of a run that starts with the move."""
        if move == DRAW:
            return np.array([state_of(self._space, sight.columns)], np.int32)
        state = state_of(self._space, after_run(sight, (move,)).columns)
        count = find_runs(self._space, self._runs, state, rank_of(move))
        ends: Ints = np.unique(self._runs.found[:count, STATE])
        if len(sight.unseen) <= _EXACT_STOCK:
            return ends
        order = np.argsort(self._table[len(sight.unseen)][ends], kind="stable")
        return ends[order[-_RUNS_A_MOVE:]]
