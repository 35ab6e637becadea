"""Exact answers for someone who knows the order of the stock."""

from bisect import bisect_left
from typing import Final

import numpy as np

from game.engine import scoring
from game.engine.deals import COLUMN_CARDS, COLUMNS
from game.engine.history import History
from game.engine.position import DRAW, Move, Position
from game.solver.answers import Best
from game.solver.compiler import compiled
from game.solver.states import (
    CELL_COLUMNS,
    FROM,
    FROM_FIRST,
    FROM_SECOND,
    LENGTH,
    RANK,
    RANK_SLOTS,
    STATE,
    TO,
    TO_WITH_TOP,
    Ints,
    RunBuffer,
    StateSpace,
    cards_left,
    cards_of_run,
    find_runs,
    run_buffer,
    state_count,
    state_of,
    state_space,
    waste_ranks,
)
from game.solver.winnable import winning_line

__all__ = ["best", "last_winnable", "winning_line"]

_ANY_STOCK: Final = -1


def best(position: Position) -> Best:
    search = _Search(position)
    if search.can_leave(0):
        score, moves = search.best_win()
        return Best(score, 0, moves)
    # Most lost deals end within a few cards of a win, so counting up is faster than bisecting.
    fewest = next(count for count in range(1, COLUMN_CARDS + 1) if search.can_leave(count))
    return Best(None, fewest, search.any_line())


def last_winnable(history: History) -> int | None:
    """The most played moves after which the game could be won; None if it never could."""
    positions = list(history.positions())
    # Many deals are lost from the start, which bisecting would find last.
    if winning_line(positions[0]) is None:
        return None
    return bisect_left(positions, True, lo=1, key=lambda at: winning_line(at) is None) - 1


class _Search:
    """A table over every state. Its lines reach the goal of the last true ``can_leave``."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self._space = state_space(position.columns, position.rules)
        self._runs = run_buffer(self._space)
        self._start = state_of(self._space, position.columns)
        self._tops: list[int] = waste_ranks(position).tolist()
        self._fits = np.zeros(RANK_SLOTS, np.int32)
        for stock, top in enumerate(self._tops):
            for rank in self._space.successors[top]:
                self._fits[rank] |= 1 << stock
        self._enough = np.empty(state_count(self._space), np.int32)

    def can_leave(self, cards: int) -> bool:
        """Whether some line leaves no more than this many cards in the columns."""
        self._enough.fill(0)
        self._enough[cards_left(self._space).ravel() <= cards if cards else 0] = _ANY_STOCK
        _sweep(self._space, self._fits, self._enough.reshape(-1, 1 << self._space.shift))
        # One more than the stock: the sweep treats the waste card as a draw like any other.
        return bool(self._enough[self._start] >> len(self._tops) & 1)

    def any_line(self) -> tuple[Move, ...]:
        stops, state = [], self._start
        for stock in reversed(range(len(self._tops))):
            ends = self._run_ends(state, stock)
            state = int(ends[np.flatnonzero(self._enough[ends] >> stock & 1)[-1]])
            stops.append(state)
            if state == 0:
                break
        return self._line_through(stops)

    def best_win(self) -> tuple[int, tuple[Move, ...]]:
        """Keep the best score for each state at each draw, among those that can still win."""
        states = np.array([self._start], np.int32)
        scores = np.array([self._position.score], np.int32)
        if self._start == 0:
            return self._position.score, ()
        chain, wins = self._position.chain, []
        layers: list[tuple[Ints, Ints]] = []
        for stock in reversed(range(len(self._tops))):
            points = _run_points(chain)
            reached, sources = np.full((2, len(self._enough)), -1, np.int32)
            _extend_by_runs(
                self._space, self._runs, states, scores, self._tops[stock], points, reached, sources
            )
            if reached[0] >= 0:
                wins.append((int(reached[0]) + scoring.win_bonus(stock), -len(layers), sources[0]))
                reached[0] = -1
            states = np.flatnonzero(reached >= 0).astype(np.int32)
            states = states[self._enough[states] >> stock & 1 == 1]
            scores, chain = reached[states], 0
            layers.append((states, sources[states]))
        score, earliness, source = max(wins)
        stops = [0]
        for states, sources in reversed(layers[:-earliness]):
            stops.append(int(states[source]))
            source = sources[source]
        return score, self._line_through(stops[::-1])

    def _run_ends(self, state: int, stock: int) -> Ints:
        count = find_runs(self._space, self._runs, state, self._tops[stock])
        return self._runs.found[:count, STATE]

    def _line_through(self, stops: list[int]) -> tuple[Move, ...]:
        """The moves that end each run at the given state."""
        moves: list[Move] = []
        columns, state = self._position.columns, self._start
        for draws, stop in enumerate(stops):
            index = self._run_ends(state, len(self._tops) - 1 - draws).tolist().index(stop)
            run = cards_of_run(self._runs.found, index, columns)
            if run:
                columns = tuple(tuple([c for c in column if c not in run]) for column in columns)
            moves += [*run, DRAW]
            state = stop
        return tuple(moves[:-1])


def _run_points(chain: int) -> Ints:
    """What a run earns, by its length, when it continues a chain."""
    cards = [scoring.card_points(chain + place) for place in range(1, COLUMN_CARDS + 1)]
    return np.cumsum([0, *cards], dtype=np.int32)


@compiled
def _sweep(space: StateSpace, fits: Ints, enough: Ints) -> None:
    """Spread the goal backwards over every state, for all stock sizes at once.

    Bit n of ``enough[block, cell]`` says that the goal can be reached by drawing from that state
    with n cards in the stock. More stock never hurts, so ``x | -x`` fills in the higher bits.
    Bit n of ``fits[rank]`` says that the rank plays on the draw that leaves n cards.
    """
    cells, plays = len(space.cell_heights), space.cell_plays
    # The same bits, for playing on at once from each top rank.
    onward = np.empty((RANK_SLOTS, cells), np.int32)
    flat = onward.reshape(-1)
    # What a play from each column leads to. Only the block one card higher reads it.
    played = np.empty((COLUMNS, space.strides[-1] >> space.shift, cells), np.int32)
    for block in range(len(enough)):
        onward[:] = 0
        for column in range(CELL_COLUMNS, COLUMNS):
            rank = space.ranks[column, space.block_heights[block, column]]
            if rank:
                slot = block % (space.strides[column] >> space.shift)
                for top in space.predecessors[rank]:
                    for cell in range(cells):
                        onward[top, cell] |= played[column, slot, cell]
                fit = fits[rank]
                for cell in range(cells):
                    enough[block, cell] |= (played[column, slot, cell] & fit) << 1
        row = enough[block]
        reached = 0
        for cell in range(cells):
            reached |= row[cell]
        for place in range(len(flat)):
            reached |= flat[place]
        for play in range(len(plays) if reached else 0):
            here = plays[play, FROM]
            first, second = plays[play, FROM_FIRST], plays[play, FROM_SECOND]
            resting, fit = row[plays[play, TO]], fits[plays[play, RANK]]
            bits = flat[plays[play, TO_WITH_TOP]] | resting | -resting
            flat[first] |= bits
            flat[second] |= bits
            row[here] |= (bits & fit) << 1
        for cell in range(cells):
            row[cell] |= -row[cell]
        for column in range(CELL_COLUMNS, COLUMNS):
            rank = space.ranks[column, space.block_heights[block, column] + 1]
            if rank:
                slot = block % (space.strides[column] >> space.shift)
                for cell in range(cells):
                    played[column, slot, cell] = onward[rank, cell] | row[cell]


@compiled
def _extend_by_runs(
    space: StateSpace,
    runs: RunBuffer,
    states: Ints,
    scores: Ints,
    top: int,
    points: Ints,
    reached: Ints,
    sources: Ints,
) -> None:
    """Note the best score of each state that a run can reach, and which of ``states`` gave it."""
    for source in range(len(states)):
        for index in range(find_runs(space, runs, np.int64(states[source]), top)):
            state = runs.found[index, STATE]
            score = scores[source] + points[runs.found[index, LENGTH]]
            if score > reached[state]:
                reached[state], sources[state] = score, source
