"""What each way of ending the turn is worth, judged from a Sight alone."""

from dataclasses import dataclass
from functools import cached_property
from typing import Final

import numpy as np
from numpy.typing import NDArray

from game.engine.cards import Card, rank_of
from game.engine.deals import COLUMN_CARDS, STOCK_CARDS
from game.engine.position import DRAW, Columns, Move, Sight
from game.solver.board import (
    RANK_SLOTS,
    STATE,
    Floats,
    Ints,
    board_of,
    cards_of_run,
    find_runs,
    runs_for,
    state_of,
)
from game.solver.counting import spcan_play
from game.solver.estimate import estimates
from game.solver.lookahead import Effort, look_ahead
from game.solver.stocks import Stocks

# With no more than either of these, every run is tried.
_EXACT_STOCK: Final = 7
_EXACT_COLUMN_CARDS: Final = 12
# A search that left something out never claims certainty.
_DOUBT: Final = 1e-4
# How far the chance at the deal falls short of the real rate, fitted on deals 1-1,000.
_SHORTFALL: Final = 0.27
# Values this close differ only by rounding.
_TIE: Final = 1 - 2e-6

_CARDS_LEFT: Final = np.arange(COLUMN_CARDS + 1, dtype=np.float32)
WIN_PAYOFFS: Final = (_CARDS_LEFT == 0).astype(np.float32)
_CLEAR_PAYOFFS: Final = COLUMN_CARDS + 1 - _CARDS_LEFT

# Estimates run lowest, against real draws, where they are small: the square root evens that out.
# These figures were fitted to far wider searches, on deals from 100,001 up.
_TO_WIN: Final = Effort(bar=0.7, pairs=400_000, reshape=np.sqrt, dropped_worth=1.1)
_TO_CLEAR: Final = Effort(bar=0.97, pairs=100_000)
_EXHAUSTIVE: Final = Effort(bar=0.0, pairs=0, least_stops=4000)


@dataclass(frozen=True, slots=True)
class Outlook:
    """``run`` is what to play before the next draw, and ``chance`` the chance of then winning.

    ``chances`` has the chance at each state that was weighed as the end of this turn.
    ``clearing`` says that no win was found, so that the run aims to leave few cards.
    """

    run: tuple[Card, ...]
    chance: float
    chances: dict[int, float]
    clearing: bool = False

    @property
    def move(self) -> Move:
        return _first_move(self.run)


class Turn:
    """Tables for the positions between two draws. Sharing them saves time and changes nothing."""

    def __init__(self, sight: Sight) -> None:
        self._board = board_of(sight.columns, sight.rules)
        self._runs = runs_for(self._board)
        ranks = np.array([rank_of(card) for card in sight.unseen], np.intp)
        self._counts = np.bincount(ranks, minlength=RANK_SLOTS).astype(np.int32)

    def outlook(self, sight: Sight) -> Outlook:
        """``sight`` is the turn's first, or follows from it by plays."""
        found = self._runs_from(sight)
        if found[-1, STATE] == 0:
            return Outlook(cards_of_run(found, len(found) - 1, sight.columns), 1.0, {0: 1.0})
        ends = found[:, STATE]
        rows = np.arange(len(ends), dtype=np.int32)
        values = np.zeros(1, np.float32)
        chances: dict[int, float] = {}
        if self._may_win(sight, ends):
            hopeful, values, chances = self._weigh_wins(sight.columns, ends)
            # Until a win is ruled out, only the runs that keep one in view are considered.
            rows = hopeful if any(chances.values()) else rows
        if clearing := not values.any():
            tried, values, _ = self._weigh(sight.columns, ends[rows], self._clear_table, _TO_CLEAR)
            rows = rows[tried]
        # Rows are in order of length, and the longest run earns the most points.
        row = int(rows[values >= values.max() * _TIE][-1])
        run = cards_of_run(found, row, sight.columns)
        return Outlook(run, max(chances.values(), default=0.0), chances, clearing)

    def obvious_move(self, sight: Sight) -> Move | None:
        """The outlook's move, without a search, if every run it would weigh starts alike."""
        found = self._runs_from(sight)
        ends = found[:, STATE]
        if ends[-1] and not self._is_small(sight.columns) and self._may_win(sight, ends):
            rows = _worth_trying(self._win_table[-1][ends], _TO_WIN).tolist()
            moves = {_first_move(cards_of_run(found, row, sight.columns)) for row in rows}
            if len(moves) == 1:
                return moves.pop()
        return None

    def ends(self, sight: Sight) -> list[int]:
        """The states at which the turn can end, starting with the present one."""
        ends: list[int] = self._runs_from(sight)[:, STATE].tolist()
        return ends

    def chance_at(self, columns: Columns, ends: list[int]) -> float:
        """The chance of winning if the turn must end at one of these states."""
        if not self._win_table[-1][ends].any():
            return 0.0
        return max(self._weigh_wins(columns, np.array(ends, np.int32))[2].values())

    def _runs_from(self, sight: Sight) -> Ints:
        state = state_of(self._board, sight.columns)
        count = find_runs(self._board, self._runs, state, rank_of(sight.waste))
        return self._runs.found[:count].copy()

    def _may_win(self, sight: Sight, ends: Ints) -> bool:
        """False is a proof: cards are lacking, or not even a stock that repeats itself wins."""
        return min(spcan_play(sight).values()) >= 0 and bool(self._win_table[-1][ends].any())

    def _is_small(self, columns: Columns) -> bool:
        stock = int(self._counts.sum())
        return stock <= _EXACT_STOCK or sum(map(len, columns)) <= _EXACT_COLUMN_CARDS

    def _weigh_wins(self, columns: Columns, ends: Ints) -> tuple[Ints, Floats, dict[int, float]]:
        """As ``_weigh``, but ending with the chance to state for each end that was tried."""
        rows, values, complete = self._weigh(columns, ends, self._win_table, _TO_WIN)
        least = 0.0 if complete and self._is_small(columns) else _DOUBT
        chances = values.astype(float)
        if not self._is_small(columns):
            chances = _calibrated(chances.clip(0, 1), int(self._counts.sum()))
        chances = chances.clip(least, 1.0 if complete else 1 - _DOUBT)
        return rows, values, dict(zip(ends[rows].tolist(), chances.tolist(), strict=True))

    def _weigh(
        self, columns: Columns, ends: Ints, table: Floats, effort: Effort
    ) -> tuple[Ints, Floats, bool]:
        """Which of ``ends`` were tried, their values, and whether no stop was dropped."""
        effort = _EXHAUSTIVE if self._is_small(columns) else effort
        rows = _worth_trying(table[-1][ends], effort)
        return rows, *look_ahead(self._board, self._runs, table, self._stocks, ends[rows], effort)

    @cached_property
    def _stocks(self) -> Stocks:
        return Stocks.within(self._counts)

    @cached_property
    def _win_table(self) -> Floats:
        return estimates(self._board, self._counts, WIN_PAYOFFS)

    @cached_property
    def _clear_table(self) -> Floats:
        return estimates(self._board, self._counts, _CLEAR_PAYOFFS)


def _calibrated(chances: NDArray[np.float64], stock: int) -> NDArray[np.float64]:
    """Make up for the wins that a narrow search misses. It keeps the order, and so the moves."""
    narrowness = (stock - _EXACT_STOCK) / (STOCK_CARDS - _EXACT_STOCK)
    return chances + _SHORTFALL * narrowness * chances * (1 - chances) * (1 - chances)


def _worth_trying(guesses: Floats, effort: Effort) -> Ints:
    # This turn's choice is the one being made, so it gets a wider look than later ones.
    least = guesses.max() * np.float32(effort.bar * effort.bar)
    return np.flatnonzero(guesses > least).astype(np.int32)


def _first_move(run: tuple[Card, ...]) -> Move:
    return run[0] if run else DRAW
