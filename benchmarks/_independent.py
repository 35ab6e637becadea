"""The baseline for the coach: a player who takes every draw to be an independent sample.

It knows which cards are unseen, solves that model over all column states, and solves it again
after each draw.
"""

import numpy as np

from game.engine.cards import rank_of
from game.engine.position import DRAW, Position
from game.solver.estimate import estimate_table
from game.solver.evaluation import WIN_PAYOFFS
from game.solver.hindsight import winning_line
from game.solver.states import (
    RANK_SLOTS,
    STATE,
    cards_of_run,
    find_runs,
    run_buffer,
    state_of,
    state_space,
)


def is_lost(position: Position) -> bool:
    """Both players stop here, which saves time and cannot change who wins."""
    return bool(position.playable) and winning_line(position) is None


def wins(position: Position) -> bool:
    while not is_lost(position):
        if position.playable:
            space = state_space(position.columns, position.rules)
            runs = run_buffer(space)
            count = find_runs(
                space, runs, state_of(space, position.columns), rank_of(position.waste)
            )
            unseen = np.array([rank_of(card) for card in position.stock], np.intp)
            counts = np.bincount(unseen, minlength=RANK_SLOTS).astype(np.int32)
            values = estimate_table(space, counts, WIN_PAYOFFS)[-1][runs.found[:count, STATE]]
            if not values.any():
                return False
            longest_best = int(np.flatnonzero(values == values.max())[-1])
            for card in cards_of_run(runs.found, longest_best, position.columns):
                position = position.after(card)
        if not position.cards_left or not position.stock:
            return not position.cards_left
        position = position.after(DRAW)
    return False
