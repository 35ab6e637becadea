"""The value of each run that can be played before the next draw, from a Sight alone."""

from dataclasses import dataclass
from functools import cached_property
from typing import Final

import numpy as np
from numpy.typing import NDArray

from game.engine.cards import Card, rank_of
from game.engine.deals import COLUMN_CARDS, STOCK_CARDS
from game.engine.position import DRAW, Columns, Move, Sight
from game.solver.counting import spare_predecessors
from game.solver.estimate import estimate_table
from game.solver.lookahead import Limits, look_ahead
from game.solver.states import (
    RANK_SLOTS,
    STATE,
    Floats,
    Ints,
    cards_of_run,
    find_runs,
    run_buffer,
    state_of,
    state_space,
)
from game.solver.stocks import Stocks

# With no more than either of these, every run is tried.
_EXACT_STOCK: Final = 7
_EXACT_COLUMN_CARDS: Final = 12
# A search that left something out never claims certainty.
_MIN_UNCERTAINTY: Final = 1e-4
# How far the chance at the deal falls short of the real rate, fitted on deals 1-1,000.
_UNDERESTIMATE: Final = 0.27
# Values this close differ only by rounding.
_TIE: Final = 1 - 2e-6

_CARDS_LEFT: Final = np.arange(COLUMN_CARDS + 1, dtype=np.float32)
WIN_PAYOFFS: Final = (_CARDS_LEFT == 0).astype(np.float32)
_CLEAR_PAYOFFS: Final = COLUMN_CARDS + 1 - _CARDS_LEFT

# Estimates run lowest, against real draws, where they are small: the square root evens that out.
# These figures were fitted to far wider searches, on deals from 100,001 up.
_TO_WIN: Final = Limits(threshold=0.7, pairs=400_000, reshape=np.sqrt, pruned_factor=1.1)
_TO_CLEAR: Final = Limits(threshold=0.97, pairs=100_000)
_EXHAUSTIVE: Final = Limits(threshold=0.0, pairs=0, min_stops=4000)


@dataclass(frozen=True, slots=True)
class Evaluation:
    """``run`` is what to play before the next draw, and ``chance`` the chance of then winning.

    ``chances`` has the chance at each state that was searched as the end of the run.
    ``clearing`` says that no win was found, so that the run aims to leave few cards.
    """

    run: tuple[Card, ...]
    chance: float
    chances: dict[int, float]
    clearing: bool = False

    @property
    def move(self) -> Move:
        return _first_move(self.run)


class Evaluator:
    """Tables for the positions between two draws. Sharing them saves time and changes nothing."""

    def __init__(self, sight: Sight) -> None:
        self._space = state_space(sight.columns, sight.rules)
        self._runs = run_buffer(self._space)
        ranks = np.array([rank_of(card) for card in sight.unseen], np.intp)
        self._counts = np.bincount(ranks, minlength=RANK_SLOTS).astype(np.int32)

    def evaluate(self, sight: Sight) -> Evaluation:
        """``sight`` is the one this was made from, or follows from it by plays."""
        found = self._runs_from(sight)
        if found[-1, STATE] == 0:
            return Evaluation(cards_of_run(found, len(found) - 1, sight.columns), 1.0, {0: 1.0})
        ends = found[:, STATE]
        rows = np.arange(len(ends), dtype=np.int32)
        values = np.zeros(1, np.float32)
        chances: dict[int, float] = {}
        if self._may_win(sight, ends):
            winning_rows, values, chances = self._search_wins(sight.columns, ends)
            # Until a win is ruled out, only the runs that may still win are considered.
            rows = winning_rows if any(chances.values()) else rows
        if clearing := not values.any():
            tried, values, _ = self._search(sight.columns, ends[rows], self._clear_table, _TO_CLEAR)
            rows = rows[tried]
        # Rows are in order of length, and the longest run earns the most points.
        row = int(rows[values >= values.max() * _TIE][-1])
        run = cards_of_run(found, row, sight.columns)
        return Evaluation(run, max(chances.values(), default=0.0), chances, clearing)

    def obvious_move(self, sight: Sight) -> Move | None:
        """The evaluation's move, without a search, if every run it would search starts alike."""
        found = self._runs_from(sight)
        ends = found[:, STATE]
        if ends[-1] and not self._is_small(sight.columns) and self._may_win(sight, ends):
            rows = _promising(self._win_table[-1][ends], _TO_WIN).tolist()
            moves = {_first_move(cards_of_run(found, row, sight.columns)) for row in rows}
            if len(moves) == 1:
                return moves.pop()
        return None

    def ends(self, sight: Sight) -> list[int]:
        """The states at which a run can end, starting with the present one."""
        ends: list[int] = self._runs_from(sight)[:, STATE].tolist()
        return ends

    def chance_at(self, columns: Columns, ends: list[int]) -> float:
        """The chance of winning if the run must end at one of these states."""
        if not self._win_table[-1][ends].any():
            return 0.0
        return max(self._search_wins(columns, np.array(ends, np.int32))[2].values())

    def _runs_from(self, sight: Sight) -> Ints:
        state = state_of(self._space, sight.columns)
        count = find_runs(self._space, self._runs, state, rank_of(sight.waste))
        return self._runs.found[:count].copy()

    def _may_win(self, sight: Sight, ends: Ints) -> bool:
        """False is a proof: a rank lacks predecessors, or the estimate finds no win at all."""
        has_predecessors = min(spare_predecessors(sight).values()) >= 0
        return has_predecessors and bool(self._win_table[-1][ends].any())

    def _is_small(self, columns: Columns) -> bool:
        stock = int(self._counts.sum())
        return stock <= _EXACT_STOCK or sum(map(len, columns)) <= _EXACT_COLUMN_CARDS

    def _search_wins(self, columns: Columns, ends: Ints) -> tuple[Ints, Floats, dict[int, float]]:
        """As ``_search``, but ending with the chance to state for each end that was tried."""
        rows, values, complete = self._search(columns, ends, self._win_table, _TO_WIN)
        least = 0.0 if complete and self._is_small(columns) else _MIN_UNCERTAINTY
        chances = values.astype(float)
        if not self._is_small(columns):
            chances = _calibrated(chances.clip(0, 1), int(self._counts.sum()))
        chances = chances.clip(least, 1.0 if complete else 1 - _MIN_UNCERTAINTY)
        return rows, values, dict(zip(ends[rows].tolist(), chances.tolist(), strict=True))

    def _search(
        self, columns: Columns, ends: Ints, table: Floats, limits: Limits
    ) -> tuple[Ints, Floats, bool]:
        """Which of ``ends`` were tried, their values, and whether no stop was pruned."""
        limits = _EXHAUSTIVE if self._is_small(columns) else limits
        rows = _promising(table[-1][ends], limits)
        return rows, *look_ahead(self._space, self._runs, table, self._stocks, ends[rows], limits)

    @cached_property
    def _stocks(self) -> Stocks:
        return Stocks.within(self._counts)

    @cached_property
    def _win_table(self) -> Floats:
        return estimate_table(self._space, self._counts, WIN_PAYOFFS)

    @cached_property
    def _clear_table(self) -> Floats:
        return estimate_table(self._space, self._counts, _CLEAR_PAYOFFS)


def _calibrated(chances: NDArray[np.float64], stock: int) -> NDArray[np.float64]:
    """Make up for the wins that a narrow search misses. It keeps the order, and so the moves."""
    narrowness = (stock - _EXACT_STOCK) / (STOCK_CARDS - _EXACT_STOCK)
    return chances + _UNDERESTIMATE * narrowness * chances * (1 - chances) * (1 - chances)


def _promising(estimates: Floats, limits: Limits) -> Ints:
    # The choice being made now gets a lower threshold than those after later draws.
    least = estimates.max() * np.float32(limits.threshold * limits.threshold)
    return np.flatnonzero(estimates > least).astype(np.int32)


def _first_move(run: tuple[Card, ...]) -> Move:
    return run[0] if run else DRAW
