"""The baseline for the coach: a player who takes every draw to be an independent sample.

It knows which cards are unseen, solves that model over all column states, and solves it again
after each draw.
"""

import numpy as np

from game.engine.cards import rank_of
from game.engine.position import DRAW, Position
from game.solver.board import (
    RANK_SLOTS,
    STATE,
    board_of,
    cards_of_run,
    find_runs,
    runs_for,
    state_of,
)
from game.solver.estimate import estimates
from game.solver.hindsight import winning_line
from game.solver.outlook import WIN_PAYOFFS


def is_lost(position: Position) -> bool:
    """Both players stop here, which saves time and cannot change who wins."""
    return bool(position.playable) and winning_line(position) is None


def wins(position: Position) -> bool:
    while not is_lost(position):
        if position.playable:
            board = board_of(position.columns, position.rules)
            runs = runs_for(board)
            count = find_runs(
                board, runs, state_of(board, position.columns), rank_of(position.waste)
            )
            unseen = np.array([rank_of(card) for card in position.stock], np.intp)
            counts = np.bincount(unseen, minlength=RANK_SLOTS).astype(np.int32)
            values = estimates(board, counts, WIN_PAYOFFS)[-1][runs.found[:count, STATE]]
            if not values.any():
                return False
            longest_best = int(np.flatnonzero(values == values.max())[-1])
            for card in cards_of_run(runs.found, longest_best, position.columns):
                position = position.after(card)
        if not position.cards_left or not position.stock:
            return not position.cards_left
        position = position.after(DRAW)
    return False
