"""A quick value for every state, from pretending that each draw goes back into the stock."""

import numpy as np

from game.engine.deals import COLUMNS
from game.solver.board import (
    CELL_COLUMNS,
    FROM_ABOVE,
    FROM_BELOW,
    RANK_SLOTS,
    TO_TOPPED,
    Board,
    Floats,
    Ints,
    cards_left,
)
from game.solver.compiler import compiled


def estimates(board: Board, counts: Ints, payoffs: Floats) -> Floats:
    """The worth of drawing, by cards in the stock and state, when draws are independent.

    ``counts`` is how many cards of each rank are unseen, and ``payoffs`` the worth of ending with
    each number of cards left. A state's value does not depend on the board it is a part of.
    """
    left = cards_left(board)
    table = np.empty((counts.sum() + 1, *left.shape), np.float32)
    np.take(payoffs, left, out=table[0], mode="clip")
    for stock in range(1, len(table)):
        _add_draw(board, counts, table[stock - 1], table[stock])
    table[:, 0, 0] = payoffs[0]
    return table.reshape(len(table), -1)


@compiled
def _add_draw(board: Board, counts: Ints, before: Floats, result: Floats) -> None:
    cells, plays = len(board.cell_heights), board.cell_plays
    unseen = np.float32(counts.sum())
    # The value of each cell under each top rank: the best of drawing and of every play.
    values = np.empty((RANK_SLOTS, cells), np.float32)
    flat = values.reshape(-1)
    # What a play from each column leads to. Only the block one card higher reads it.
    played = np.empty((COLUMNS, board.strides[-1] >> board.shift, cells), np.float32)
    for block in range(len(before)):
        for top in range(RANK_SLOTS):
            for cell in range(cells):
                values[top, cell] = before[block, cell]
        for column in range(CELL_COLUMNS, COLUMNS):
            rank = board.ranks[column, board.block_heights[block, column]]
            if rank:
                slot = block % (board.strides[column] >> board.shift)
                for top in board.neighbours[rank]:
                    for cell in range(cells):
                        values[top, cell] = max(values[top, cell], played[column, slot, cell])
        for play in range(len(plays)):
            below, above = plays[play, FROM_BELOW], plays[play, FROM_ABOVE]
            value = flat[plays[play, TO_TOPPED]]
            flat[below] = max(flat[below], value)
            flat[above] = max(flat[above], value)
        for column in range(CELL_COLUMNS, COLUMNS):
            rank = board.ranks[column, board.block_heights[block, column] + 1]
            if rank:
                slot = block % (board.strides[column] >> board.shift)
                for cell in range(cells):
                    played[column, slot, cell] = values[rank, cell]
        row = result[block]
        row[:] = 0
        for top in range(RANK_SLOTS):
            if counts[top]:
                count = np.float32(counts[top])
                for cell in range(cells):
                    row[cell] += count * values[top, cell]
        for cell in range(cells):
            row[cell] /= unseen
