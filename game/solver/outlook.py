"""What each way of ending the turn is worth, judged from a Sight alone."""

from dataclasses import dataclass
from functools import cached_property
from typing import Final

import numpy as np

from game.engine.cards import Card, rank_of
from game.engine.deals import COLUMN_CARDS
from game.engine.position import Columns, Sight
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
from game.solver.estimate import estimates
from game.solver.lookahead import Effort, look_ahead
from game.solver.stocks import Stocks

EXACT_STOCK: Final = 7
EXACT_COLUMN_CARDS: Final = 12
# A search that left something out never claims certainty.
_DOUBT: Final = 1e-4
# Values this close differ only by rounding.
_TIE: Final = 1 - 2e-6


@dataclass(frozen=True, slots=True)
class _Goal:
    payoffs: Floats  # by cards left in the columns
    effort: Effort


_CARDS_LEFT: Final = np.arange(COLUMN_CARDS + 1, dtype=np.float32)
_WIN: Final = _Goal((_CARDS_LEFT == 0).astype(np.float32), Effort(bar=0.75, pairs=400_000))
_CLEAR: Final = _Goal(COLUMN_CARDS + 1 - _CARDS_LEFT, Effort(bar=0.97, pairs=100_000))
_EXHAUSTIVE: Final = Effort(bar=0, pairs=0, least_stops=4000)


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
        rows, values, chances = self._weigh_wins(sight.columns, ends)
        weighed = dict(zip(ends[rows].tolist(), chances, strict=True))
        clearing = not values.any()
        if clearing:
            rows, values, _ = self._weigh(sight.columns, ends, self._clear_table, _CLEAR)
        # Rows are in order of length, and the longest run earns the most points.
        row = int(rows[values >= values.max() * _TIE][-1])
        return Outlook(cards_of_run(found, row, sight.columns), max(chances), weighed, clearing)

    def ends(self, sight: Sight) -> list[int]:
        """The states at which the turn can end, starting with the present one."""
        ends: list[int] = self._runs_from(sight)[:, STATE].tolist()
        return ends

    def chance_at(self, columns: Columns, ends: list[int]) -> float:
        """The chance of winning if the turn must end at one of these states."""
        return max(self._weigh_wins(columns, np.array(ends, np.int32))[2])

    def _runs_from(self, sight: Sight) -> Ints:
        state = state_of(self._board, sight.columns)
        count = find_runs(self._board, self._runs, state, rank_of(sight.waste))
        return self._runs.found[:count].copy()

    def _weigh_wins(self, columns: Columns, ends: Ints) -> tuple[Ints, Floats, list[float]]:
        rows, values, (least, most) = self._weigh(columns, ends, self._win_table, _WIN)
        return rows, values, [min(max(value, least), most) for value in values.tolist()]

    def _weigh(
        self, columns: Columns, ends: Ints, table: Floats, goal: _Goal
    ) -> tuple[Ints, Floats, tuple[float, float]]:
        """Which of ``ends`` were searched, their values, and the range a chance may be given in."""
        guesses = table[-1][ends]
        if not guesses.any():
            # Not even a stock that could repeat its cards would win.
            return np.arange(len(ends), dtype=np.int32), guesses, (0.0, 1.0)
        small = self._counts.sum() <= EXACT_STOCK or sum(map(len, columns)) <= EXACT_COLUMN_CARDS
        effort = _EXHAUSTIVE if small else goal.effort
        # This turn's choice is the one being made, so it gets a wider look than later ones.
        rows = np.flatnonzero(guesses > guesses.max() * np.float32(effort.bar * effort.bar))
        values, complete = look_ahead(
            self._board, self._runs, table, self._stocks, ends[rows], effort
        )
        bounds = (0.0 if small and complete else _DOUBT, 1.0 if complete else 1 - _DOUBT)
        return rows.astype(np.int32), values, bounds

    @cached_property
    def _stocks(self) -> Stocks:
        return Stocks.within(self._counts)

    @cached_property
    def _win_table(self) -> Floats:
        return estimates(self._board, self._counts, _WIN.payoffs)

    @cached_property
    def _clear_table(self) -> Floats:
        return estimates(self._board, self._counts, _CLEAR.payoffs)
