"""The columns as numbered states, and the runs (the plays between two draws) from a state.

Cards only leave a column from its end, so seven heights say everything: at most 6**7 *states*.
A state is ``block << shift | cell``, where the cell counts the heights of the first three
columns and the block those of the other four. A play lowers the state, and 0 is a win.
Sweeps go block by block, so that a play from the last four columns is one vector operation.
"""

import math
from collections.abc import Callable
from typing import Final, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.engine.cards import KING, Card, rank_of
from game.engine.deals import COLUMN_HEIGHT, COLUMNS
from game.engine.position import Columns, Position
from game.engine.rules import Rules
from game.solver.compiler import compiled

Ints: TypeAlias = NDArray[np.int32]
Floats: TypeAlias = NDArray[np.float32]
Bytes: TypeAlias = NDArray[np.uint8]
Shorts: TypeAlias = NDArray[np.uint16]

CELL_COLUMNS: Final = 3
# Rank 0 stands for "no card", so that an Ace or a King needs no special case.
RANK_SLOTS: Final = KING + 1
# The fields of a row of ``RunBuffer.found``.
STATE, TOP, LENGTH, PREVIOUS, COLUMN = range(5)
# The fields of a row of ``cell_plays``. The last three index a flat [top rank, cell] array:
# where the play leads, and its cell under each of the two top ranks that allow it.
FROM, TO, RANK, TO_WITH_TOP, FROM_FIRST, FROM_SECOND = range(6)

_LOWEST_BIT: Final = np.array([(mask & -mask).bit_length() - 1 for mask in range(2**COLUMNS)])


def _rank_table(related: Callable[[int, int], bool]) -> Ints:
    """For each rank, the two ranks at most that it is related to, padded with 0."""
    table = np.zeros((RANK_SLOTS, 2), np.int32)
    for rank in range(1, RANK_SLOTS):
        found = [other for other in range(1, RANK_SLOTS) if related(rank, other)]
        table[rank, : len(found)] = found
    return table


def _successors(rules: Rules) -> Ints:
    return _rank_table(lambda top, rank: rules.can_play(rank, on=top))


# The ranks that play on a rank, and the ranks that it plays on. In Strict they differ.
SUCCESSORS: Final = {rules: _successors(rules) for rules in Rules}
PREDECESSORS: Final = {rules: _rank_table(rules.can_play) for rules in Rules}


class StateSpace(NamedTuple):
    """Every state that some columns can reach, with tables for moving between states."""

    ranks: Ints  # from ``rank_grid``
    strides: Ints  # [column]: what a play from it takes off the state
    successors: Ints  # [rank]: the ranks that play on it
    predecessors: Ints  # [rank]: the ranks that it plays on
    shift: int
    cell_heights: Bytes  # [cell, column]
    block_heights: Bytes  # [block, column]
    cell_exposes: Bytes  # [cell, rank]: a bit for each column that exposes the rank
    block_exposes: Bytes  # [block, rank]
    cell_plays: Shorts  # every play within a block, each after those that can follow it


class RunBuffer(NamedTuple):
    """Scratch arrays for ``find_runs``."""

    found: Ints
    seen: Shorts  # [state]: a bit for each top rank; all zero between calls


def rank_grid(columns: Columns) -> Ints:
    """By column and height, the rank exposed at that height, or 0."""
    ranks = np.zeros((COLUMNS, COLUMN_HEIGHT + 2), np.int32)
    for index, column in enumerate(columns):
        ranks[index, 1 : len(column) + 1] = [rank_of(card) for card in column]
    return ranks


def waste_ranks(position: Position) -> Ints:
    """The rank on the waste before each run, by how many cards the stock then holds."""
    return np.array([*map(rank_of, reversed(position.stock)), rank_of(position.waste)], np.int32)


def state_space(columns: Columns, rules: Rules) -> StateSpace:
    ranks = rank_grid(columns)
    sizes = [len(column) + 1 for column in columns]
    cells, blocks = math.prod(sizes[:CELL_COLUMNS]), math.prod(sizes[CELL_COLUMNS:])
    shift = (cells - 1).bit_length()
    strides = [math.prod(sizes[:index]) for index in range(CELL_COLUMNS)]
    strides += [math.prod(sizes[CELL_COLUMNS:i]) << shift for i in range(CELL_COLUMNS, COLUMNS)]
    space = StateSpace(
        ranks,
        np.array(strides, np.int32),
        SUCCESSORS[rules],
        PREDECESSORS[rules],
        shift,
        np.zeros((cells, COLUMNS), np.uint8),
        np.zeros((blocks, COLUMNS), np.uint8),
        np.zeros((cells, RANK_SLOTS), np.uint8),
        np.zeros((blocks, RANK_SLOTS), np.uint8),
        np.empty((cells * CELL_COLUMNS, 6), np.uint16),
    )
    _count_heights(ranks, 0, CELL_COLUMNS, space.cell_heights, space.cell_exposes)
    _count_heights(ranks, CELL_COLUMNS, COLUMNS, space.block_heights, space.block_exposes)
    plays = _list_cell_plays(space, space.cell_heights.sum(axis=1, dtype=np.uint8))
    return space._replace(cell_plays=space.cell_plays[:plays])


def state_of(space: StateSpace, columns: Columns) -> int:
    """``columns`` are those the space was made from, or what some plays left of them."""
    return int(space.strides @ [len(column) for column in columns])


def state_count(space: StateSpace) -> int:
    return len(space.block_heights) << space.shift


def cards_left(space: StateSpace) -> Bytes:
    """By block and cell. The padding after a block's last cell counts the block's cards only."""
    in_cells = np.zeros(1 << space.shift, np.uint8)
    in_cells[: len(space.cell_heights)] = space.cell_heights.sum(axis=1)
    in_blocks: Bytes = space.block_heights.sum(axis=1, dtype=np.uint8)
    return in_blocks[:, None] + in_cells


def run_buffer(space: StateSpace) -> RunBuffer:
    # A state has at most one top rank for each column. Rows never written cost no memory.
    rows = len(space.block_heights) * len(space.cell_heights) * COLUMNS
    return RunBuffer(np.empty((rows, 5), np.int32), np.zeros(state_count(space), np.uint16))


def cards_of_run(found: Ints, index: int, columns: Columns) -> tuple[Card, ...]:
    """The cards to play, from ``columns``, to reach a row of ``find_runs``."""
    sources = []
    while index:
        index, source = found[index, PREVIOUS:].tolist()
        sources.append(source)
    piles = [list(column) for column in columns]
    return tuple(piles[source].pop() for source in reversed(sources))


@compiled
def find_runs(
    space: StateSpace, runs: RunBuffer, state: int | np.int64, top: int | np.int64
) -> int:
    """List every state and top rank that plays alone can reach, and return how many.

    The shortest come first, starting with no play at all, and leftmost before rightmost.
    """
    found, seen = runs
    found[0, STATE], found[0, TOP], found[0, LENGTH] = state, top, 0
    index, count = 0, 1
    while index < count:
        here = found[index, STATE]
        block, cell = here >> space.shift, here & ((1 << space.shift) - 1)
        waste = found[index, TOP]
        first, second = space.successors[waste, 0], space.successors[waste, 1]
        with_first = space.cell_exposes[cell, first] | space.block_exposes[block, first]
        with_second = space.cell_exposes[cell, second] | space.block_exposes[block, second]
        playable = np.int64(with_first | with_second)
        while playable:
            column = _LOWEST_BIT[playable]
            playable &= playable - 1
            rank = first if with_first >> column & 1 else second
            after = here - space.strides[column]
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
    """List the heights of columns ``first`` to ``stop``, by counting in a mixed radix."""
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
def _list_cell_plays(space: StateSpace, cards: Bytes) -> int:
    """Cells with fewer cards come first, so that no play waits for the one just before it."""
    plays, cells, count = space.cell_plays, len(cards), 0
    for level in range(1, cards[-1] + 1):
        for column in range(CELL_COLUMNS):
            for cell in range(cells):
                rank = space.ranks[column, space.cell_heights[cell, column]]
                if rank and cards[cell] == level:
                    plays[count, FROM], plays[count, TO] = cell, cell - space.strides[column]
                    plays[count, RANK] = rank
                    plays[count, TO_WITH_TOP] = rank * cells + plays[count, TO]
                    plays[count, FROM_FIRST] = space.predecessors[rank, 0] * cells + cell
                    plays[count, FROM_SECOND] = space.predecessors[rank, 1] * cells + cell
                    count += 1
    return count
