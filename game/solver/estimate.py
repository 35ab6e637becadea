"""A quick value for every state, treating draws as sampling with replacement."""

import numpy as np

from game.engine.deals import COLUMNS
from game.solver.compiler import compiled, larger
from game.solver.states import (
    CELL_COLUMNS,
    FROM_FIRST,
    FROM_SECOND,
    RANK_SLOTS,
    TO_WITH_TOP,
    Floats,
    Ints,
    StateSpace,
    cards_left,
)


def estimate_table(space: StateSpace, counts: Ints, payoffs: Floats) -> Floats:
    """The value of drawing, by cards in the stock and state, when draws are independent.

    ``counts`` is how many cards of each rank are unseen, and ``payoffs`` the value of ending with
    each number of cards left. A state's value is the same in any space that holds it.
    """
    left = cards_left(space)
    table = np.empty((counts.sum() + 1, *left.shape), np.float32)
    np.take(payoffs, left, out=table[0], mode="clip")
    for stock in range(1, len(table)):
        _add_draw(space, counts, table[stock - 1], table[stock])
    table[:, 0, 0] = payoffs[0]
    return table.reshape(len(table), -1)


@compiled
def _add_draw(space: StateSpace, counts: Ints, before: Floats, result: Floats) -> None:
    cells, plays = len(space.cell_heights), space.cell_plays
    weights, unseen = counts.astype(np.float32), np.float32(counts.sum())
    # The value of each cell under each top rank: the best of drawing and of every play.
    values = np.empty((RANK_SLOTS, cells), np.float32)
    flat = values.reshape(-1)
    # What a play from each column leads to. Only the block one card higher reads it.
    played = np.empty((COLUMNS, space.strides[-1] >> space.shift, cells), np.float32)
    for block in range(len(before)):
        for top in range(RANK_SLOTS):
            for cell in range(cells):
                values[top, cell] = before[block, cell]
        for column in range(CELL_COLUMNS, COLUMNS):
            rank = space.ranks[column, space.block_heights[block, column]]
            if rank:
                slot = block % (space.strides[column] >> space.shift)
                for top in space.predecessors[rank]:
                    for cell in range(cells):
                        values[top, cell] = larger(values[top, cell], played[column, slot, cell])
        for play in range(len(plays)):
            first, second = plays[play, FROM_FIRST], plays[play, FROM_SECOND]
            value = flat[plays[play, TO_WITH_TOP]]
            flat[first] = larger(flat[first], value)
            flat[second] = larger(flat[second], value)
        for column in range(CELL_COLUMNS, COLUMNS):
            rank = space.ranks[column, space.block_heights[block, column] + 1]
            if rank:
                slot = block % (space.strides[column] >> space.shift)
                for cell in range(cells):
                    played[column, slot, cell] = values[rank, cell]
        for cell in range(cells):
            total = np.float32(0)
            for top in range(1, RANK_SLOTS):
                total += weights[top] * values[top, cell]
            result[block, cell] = total / unseen
        result[block, cells:] = 0
