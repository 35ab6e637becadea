"""The columns as numbers, and the runs that can be played from them.

Cards only leave a column from its end, so seven heights say everything: at most 6**7 *states*.
A state is ``block << shift | cell``, where the cell counts the heights of the first three
columns and the block those of the other four. A play lowers the state, and 0 is a win.
Sweeps go block by block, so that a play from the last four columns is one vector operation.
"""

import math
from typing import Final, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.engine.cards import KING, Card, rank_of
from game.engine.deals import COLUMN_HEIGHT, COLUMNS
from game.engine.position import Columns
from game.engine.rules import Rules
from game.solver.compiler import compiled

Ints: TypeAlias = NDArray[np.int32]
Floats: TypeAlias = NDArray[np.float32]
Bytes: TypeAlias = NDArray[np.uint8]
Shorts: TypeAlias = NDArray[np.uint16]

CELL_COLUMNS: Final = 3
# Rank 0 stands for "no card", so that an Ace or a King needs no special case.
RANK_SLOTS: Final = KING + 1
# The fields of a row of ``Runs.found``.
STATE, TOP, LENGTH, PREVIOUS, COLUMN = range(5)
# The fields of a row of ``Board.cell_plays``. The last three index a flat [top rank, cell] array:
# where the play leads, and the two places it can be made from.
FROM, TO, RANK, TO_TOPPED, FROM_BELOW, FROM_ABOVE = range(6)

_LOWEST_BIT: Final = np.array([(mask & -mask).bit_length() - 1 for mask in range(2**COLUMNS)])


def _neighbours(rules: Rules) -> Ints:
    table = np.zeros((RANK_SLOTS, 2), np.int32)
    for rank in range(1, RANK_SLOTS):
        found = [other for other in range(1, RANK_SLOTS) if rules.can_play(rank, other)]
        table[rank, : len(found)] = found
    return table


NEIGHBOURS: Final = {rules: _neighbours(rules) for rules in Rules}


class Board(NamedTuple):
    ranks: Ints  # [column, height]: the rank exposed at that height, or 0
    strides: Ints  # [column]: what a play from it takes off the state
    neighbours: Ints  # [rank]: the two ranks that play on it
    shift: int
    cell_heights: Bytes  # [cell, column]
    block_heights: Bytes  # [block, column]
    cell_exposes: Bytes  # [cell, rank]: a bit for each column that exposes the rank
    block_exposes: Bytes  # [block, rank]
    cell_plays: Shorts  # every play within a block, each after those that can follow it


class Runs(NamedTuple):
    """Working space for ``find_runs``."""

    found: Ints
    seen: Shorts  # [state]: a bit for each top rank; all zero between calls


def board_of(columns: Columns, rules: Rules) -> Board:
    ranks = np.zeros((COLUMNS, COLUMN_HEIGHT + 2), np.int32)
    for index, column in enumerate(columns):
        ranks[index, 1 : len(column) + 1] = [rank_of(card) for card in column]
    sizes = [len(column) + 1 for column in columns]
    cells, blocks = math.prod(sizes[:CELL_COLUMNS]), math.prod(sizes[CELL_COLUMNS:])
    shift = (cells - 1).bit_length()
    strides = [math.prod(sizes[:index]) for index in range(CELL_COLUMNS)]
    strides += [math.prod(sizes[CELL_COLUMNS:i]) << shift for i in range(CELL_COLUMNS, COLUMNS)]
    board = Board(
        ranks,
        np.array(strides, np.int32),
        NEIGHBOURS[rules],
        shift,
        np.zeros((cells, COLUMNS), np.uint8),
        np.zeros((blocks, COLUMNS), np.uint8),
        np.zeros((cells, RANK_SLOTS), np.uint8),
        np.zeros((blocks, RANK_SLOTS), np.uint8),
        np.empty((cells * CELL_COLUMNS, 6), np.uint16),
    )
    _count_heights(ranks, 0, CELL_COLUMNS, board.cell_heights, board.cell_exposes)
    _count_heights(ranks, CELL_COLUMNS, COLUMNS, board.block_heights, board.block_exposes)
    plays = _list_cell_plays(board, board.cell_heights.sum(axis=1, dtype=np.uint8))
    return board._replace(cell_plays=board.cell_plays[:plays])


def state_of(board: Board, columns: Columns) -> int:
    """``columns`` are the board's own, or what is left of them after some plays."""
    return int(board.strides @ [len(column) for column in columns])


def state_count(board: Board) -> int:
    return len(board.block_heights) << board.shift


def cards_left(board: Board) -> Bytes:
    """By block and cell. Numbers that are no cell count as the block's own cards alone."""
    in_cells = np.zeros(1 << board.shift, np.uint8)
    in_cells[: len(board.cell_heights)] = board.cell_heights.sum(axis=1)
    in_blocks: Bytes = board.block_heights.sum(axis=1, dtype=np.uint8)
    return in_blocks[:, None] + in_cells


def runs_for(board: Board) -> Runs:
    # A state has at most one top rank for each column. Rows never written cost no memory.
    rows = len(board.block_heights) * len(board.cell_heights) * COLUMNS
    return Runs(np.empty((rows, 5), np.int32), np.zeros(state_count(board), np.uint16))


def cards_of_run(found: Ints, index: int, columns: Columns) -> tuple[Card, ...]:
    """The cards to play, from ``columns``, to reach a row of ``find_runs``."""
    sources = []
    while index:
        index, source = found[index, PREVIOUS:].tolist()
        sources.append(source)
    piles = [list(column) for column in columns]
    return tuple(piles[source].pop() for source in reversed(sources))


@compiled
def find_runs(board: Board, runs: Runs, state: int | np.int64, top: int | np.int64) -> int:
    """List every state and top rank that plays alone can reach, and return how many.

    The shortest come first, starting with no play at all, and leftmost before rightmost.
    """
    found, seen = runs
    found[0, STATE], found[0, TOP], found[0, LENGTH] = state, top, 0
    index, count = 0, 1
    while index < count:
        here = found[index, STATE]
        block, cell = here >> board.shift, here & ((1 << board.shift) - 1)
        waste = found[index, TOP]
        below, above = board.neighbours[waste, 0], board.neighbours[waste, 1]
        lower = board.cell_exposes[cell, below] | board.block_exposes[block, below]
        higher = board.cell_exposes[cell, above] | board.block_exposes[block, above]
        playable = np.int64(lower | higher)
        while playable:
            column = _LOWEST_BIT[playable]
            playable &= playable - 1
            rank = below if lower >> column & 1 else above
            after = here - board.strides[column]
            if not seen[after] >> rank & 1:
                seen[after] |= 1 << rank
                found[count, STATE], found[count, TOP] = after, rank
                found[count, LENGTH] = found[index, LENGTH] + 1
                found[count, PREVIOUS], found[count, COLUMN] = index, column
                count += 1
        index += 1
    for index in range(count):
        seen[found[index, STATE]] = 0
    return count


@compiled
def _count_heights(ranks: Ints, first: int, stop: int, heights: Bytes, exposes: Bytes) -> None:
    """Count like an odometer whose wheels are the columns from ``first`` to ``stop``."""
    for index in range(1, len(heights)):
        carry = 1
        for column in range(first, stop):
            height = heights[index - 1, column] + carry
            if height and not ranks[column, height]:
                continue
            carry = 0
            heights[index, column] = height
            if height:
                exposes[index, ranks[column, height]] |= 1 << column


@compiled
def _list_cell_plays(board: Board, cards: Bytes) -> int:
    """Cells with fewer cards come first, so that no play waits for the one just before it."""
    plays, cells, count = board.cell_plays, len(cards), 0
    for level in range(1, cards[-1] + 1):
        for column in range(CELL_COLUMNS):
            for cell in range(cells):
                rank = board.ranks[column, board.cell_heights[cell, column]]
                if rank and cards[cell] == level:
                    plays[count, FROM], plays[count, TO] = cell, cell - board.strides[column]
                    plays[count, RANK] = rank
                    plays[count, TO_TOPPED] = rank * cells + plays[count, TO]
                    plays[count, FROM_BELOW] = board.neighbours[rank, 0] * cells + cell
                    plays[count, FROM_ABOVE] = board.neighbours[rank, 1] * cells + cell
                    count += 1
    return count
