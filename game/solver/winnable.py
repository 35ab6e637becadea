"""A winning line for someone who knows the order of the stock, or proof that there is none.

The search is breadth-first, and each layer has one card fewer in the columns. More stock never
hurts, so each play is made after as few draws as it needs. Its *reserve* is the cards then left
in the stock, plus one. A reserve of 0 means that the play cannot be made.
"""

from typing import Final, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.engine.deals import COLUMN_HEIGHT, COLUMNS, STOCK_CARDS
from game.engine.position import DRAW, Move, Position
from game.engine.rules import Rules
from game.solver.compiler import compiled
from game.solver.matching import rank_groups
from game.solver.states import (
    PREDECESSORS,
    RANK_SLOTS,
    Bytes,
    Ints,
    Shorts,
    rank_grid,
    waste_ranks,
)

Words: TypeAlias = NDArray[np.uint64]

_STATES: Final = (COLUMN_HEIGHT + 1) ** COLUMNS
# Narrow beams find most wins. The last width prunes nothing, and so settles the rest.
_WIDTHS: Final = (6, 48, 400, _STATES)
# A beam prefers a large reserve and even columns. This is one draw, in squared heights.
_DRAW_WEIGHT: Final = 5
_MOST_SQUARES: Final = COLUMNS * COLUMN_HEIGHT**2
_SCORES: Final = _DRAW_WEIGHT * (STOCK_CARDS + 1) + _MOST_SQUARES + 1
# A key holds a state's number in its low bits, and above them three bits for each height.
_NUMBER_BITS: Final = 20
_KEY_STEPS: Final = np.array(
    [(COLUMN_HEIGHT + 1) ** column + (1 << _NUMBER_BITS + 3 * column) for column in range(COLUMNS)]
)
# Supply less demand has a byte for each group of ranks. Its top bit is set unless it is negative.
_WORDS: Final = 4
_TOP_BITS: Final = np.uint64(0x8080_8080_8080_8080)
_GROUPS: Final = {
    rules: np.array(rank_groups(rules, 8 * _WORDS)).view(np.uint64) for rules in Rules
}
_PREDECESSORS: Final = {rules: table.astype(np.uint8) for rules, table in PREDECESSORS.items()}
# The waste card counts as just played from an extra, empty column.
_WASTE: Final = COLUMNS
_WON, _LOST, _UNDECIDED = range(3)


class _Tables(NamedTuple):
    ranks: Bytes  # [column, height]
    predecessors: Bytes  # [rank]
    after_draws: Bytes  # [reserve, rank]: the reserve once a draw lets the rank be played
    column_slack: Words  # [column, height]: supply less demand, of the cards in that column
    play_slack: Words  # [reserve, rank]: what the stock and the play itself add to that


class _Nodes(NamedTuple):
    """The states reached, layer after layer."""

    keys: NDArray[np.int64]
    reserves: Bytes  # [node, column]: that of the play which led here from that column
    scores: Shorts
    # [state]: its node. Never cleared: an entry counts only if that node's key agrees.
    by_state: NDArray[np.uint32]


# Shared by every search, since fresh pages would cost as much as the search itself. A kernel holds
# the GIL from start to end, and reads nothing that an earlier one left.
_NODES: Final = _Nodes(
    np.empty(_STATES, np.int64),
    np.empty((_STATES, COLUMNS + 1), np.uint8),
    np.empty(_STATES, np.uint16),
    np.empty(_STATES, np.uint32),
)


def winning_line(position: Position) -> tuple[Move, ...] | None:
    """Some way to win, or None if there is none."""
    tops, rules = waste_ranks(position), position.rules
    tables = _tabulate(rank_grid(position.columns), tops, _PREDECESSORS[rules], _GROUPS[rules])
    start = int(_KEY_STEPS @ [len(column) for column in position.columns])
    plays = np.empty((position.cards_left, 2), np.int32)
    outcomes = (_search(tables, _NODES, start, width, plays) for width in _WIDTHS)
    if next(outcome for outcome in outcomes if outcome != _UNDECIDED) == _LOST:
        return None
    moves: list[Move] = []
    columns, before = [list(column) for column in position.columns], len(tops)
    for column, reserve in reversed(plays.tolist()):
        moves += [*[DRAW] * (before - reserve), columns[column].pop()]
        before = reserve
    return tuple(moves)


@compiled
def _search(tables: _Tables, nodes: _Nodes, start: int, width: int, plays: Ints) -> int:
    """Expand about ``width`` nodes of each layer. A win is listed in ``plays``."""
    nodes.keys[0], nodes.by_state[_number(start)] = start, 0
    for column in range(COLUMNS + 1):
        nodes.reserves[0, column] = len(tables.after_draws) - 1 if column == _WASTE else 0
    # Plain literals would make Numba compile each callee once more.
    first, count, outcome = np.int64(0), np.int64(1), _LOST
    while first < count:
        if nodes.keys[first] == 0:
            _trace(tables, nodes, first, plays)
            return _WON
        outcome = _UNDECIDED if count - first > width else outcome
        cutoff = _cutoff(nodes.scores[first:count], width)
        first, count = count, _expand(tables, nodes, first, count, cutoff)
    return outcome


@compiled
def _tabulate(grid: Ints, tops: Ints, predecessors: Bytes, groups: Words) -> _Tables:
    demand, supply = groups[0], groups[1]
    ranks = np.zeros((COLUMNS + 1, COLUMN_HEIGHT + 2), np.uint8)
    ranks[_WASTE, 1] = tops[-1]
    column_slack = np.zeros((COLUMNS, COLUMN_HEIGHT + 1, _WORDS), np.uint64)
    for column in range(COLUMNS):
        for height in range(1, COLUMN_HEIGHT + 1):
            rank = ranks[column, height] = grid[column, height]
            for word in range(_WORDS):
                below = column_slack[column, height - 1, word]
                column_slack[column, height, word] = below + supply[rank, word] - demand[rank, word]
    after_draws = np.zeros((len(tops) + 1, RANK_SLOTS), np.uint8)
    play_slack = np.zeros((len(tops) + 1, RANK_SLOTS, _WORDS), np.uint64)
    for rank in range(1, RANK_SLOTS):
        for word in range(_WORDS):
            play_slack[1, rank, word] = _TOP_BITS + demand[rank, word]
        for reserve in range(2, len(tops) + 1):
            top = tops[reserve - 2]
            fits = top == predecessors[rank, 0] or top == predecessors[rank, 1]
            after_draws[reserve, rank] = reserve - 1 if fits else after_draws[reserve - 1, rank]
            for word in range(_WORDS):
                play_slack[reserve, rank, word] = (
                    play_slack[reserve - 1, rank, word] + supply[top, word]
                )
    return _Tables(ranks, predecessors, after_draws, column_slack, play_slack)


@compiled
def _cutoff(scores: Shorts, width: int) -> int:
    """The highest score that at least ``width`` of these reach, or 0 if there are no more."""
    if len(scores) <= width:
        return 0
    counts = np.zeros(_SCORES, np.int32)
    for score in scores:
        counts[score] += 1
    cutoff = _SCORES
    while width > 0:
        cutoff -= 1
        width -= counts[cutoff]
    return cutoff


@compiled
def _expand(
    tables: _Tables, nodes: _Nodes, first: np.int64, stop: np.int64, cutoff: int
) -> np.int64:
    """Add the layer that follows nodes ``first`` to ``stop``, and return the new node count."""
    ranks, predecessors, after_draws, column_slack, play_slack = tables
    keys, reserves, scores, by_state = nodes
    by_top, slack = np.empty(RANK_SLOTS, np.uint8), np.empty(_WORDS, np.uint64)
    # Unsigned, so that indexing skips Numba's check for negative numbers.
    count = np.uint32(stop)
    for node in range(np.uint32(first), count):
        if scores[node] < cutoff:
            continue
        # The largest reserve here: with each rank on the waste, and with any.
        key, most, evenness = keys[node], np.uint8(0), _MOST_SQUARES
        for top in range(RANK_SLOTS):
            by_top[top] = 0
        for column in range(COLUMNS + 1):
            height = _height(key, column)
            top, reserve = ranks[column, height + 1], reserves[node, column]
            by_top[top], most = max(by_top[top], reserve), max(most, reserve)
            evenness -= height * height
        for word in range(_WORDS):
            total = np.uint64(0)
            for column in range(COLUMNS):
                total += column_slack[column, _height(key, column), word]
            slack[word] = total
        for column in range(COLUMNS):
            height = _height(key, column)
            rank = ranks[column, height]
            at_once = max(by_top[predecessors[rank, 0]], by_top[predecessors[rank, 1]])
            reserve = max(at_once, after_draws[most, rank])
            top_bits = _TOP_BITS
            for word in range(_WORDS):
                top_bits &= slack[word] + play_slack[reserve, rank, word]
            if (reserve > 0) & (top_bits == _TOP_BITS):
                after = key - _KEY_STEPS[column]
                child = by_state[_number(after)]
                if child >= count or keys[child] != after:
                    child, count = count, np.uint32(count + 1)
                    by_state[_number(after)], keys[child], scores[child] = child, after, 0
                    for other in range(COLUMNS + 1):
                        reserves[child, other] = 0
                reserves[child, column] = reserve
                score = _DRAW_WEIGHT * reserve + evenness + 2 * height - 1
                scores[child] = max(scores[child], score)
    return np.int64(count)


@compiled
def _trace(tables: _Tables, nodes: _Nodes, node: np.int64, plays: Ints) -> None:
    """Walk back from the win, listing the column and reserve of each play."""
    rank = 0
    for step in range(len(plays)):
        # Of the plays that led here, take the one that leaves the most reserve for ``rank``.
        key, most, source, played = nodes.keys[node], 0, 0, 0
        for column in range(COLUMNS):
            reserve = nodes.reserves[node, column]
            top = tables.ranks[column, _height(key, column) + 1]
            if rank and top != tables.predecessors[rank, 0] and top != tables.predecessors[rank, 1]:
                reserve = tables.after_draws[reserve, rank]
            if reserve > most:
                most, source, played = reserve, column, top
        plays[step, 0], plays[step, 1] = source, nodes.reserves[node, source]
        node, rank = np.int64(nodes.by_state[_number(key + _KEY_STEPS[source])]), played


@compiled
def _height(key: int, column: int) -> int:
    return key >> _NUMBER_BITS + 3 * column & 7


@compiled
def _number(key: int) -> int:
    return key & (1 << _NUMBER_BITS) - 1
