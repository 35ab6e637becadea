"""Search over real draws, where a card once drawn cannot come again.

A *stop* is a state at which the player draws. Going forwards, the estimates pick the stops that
matter at each draw. Going backwards, each of those is solved for every stock it could meet, by
counting the orders of the stock that win. With no stop left out, that is the exact answer.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final, NamedTuple

import numpy as np

from game.solver.board import STATE, Board, Floats, Ints, Runs, find_runs
from game.solver.compiler import compiled
from game.solver.stocks import Stocks

# Finding a stop's runs takes about as long as solving it for this many stocks.
_STOP_OVERHEAD: Final = 300
_FIRST_ROOM: Final = 2**17


@dataclass(frozen=True, slots=True)
class Effort:
    """Bounds on work, in counts and never in time, so that the result is repeatable."""

    bar: float  # a run is tried if its estimate is above this share of the best run's
    pairs: int  # stops times stocks, at each draw
    least_stops: int = 1
    # Turns estimates into something the true values are roughly proportional to.
    reshape: Callable[[Floats], Floats] = np.asarray
    # What a dropped stop is worth, as a multiple of a solved one with the same estimate.
    dropped_worth: float = 1.0


class _Choices(NamedTuple):
    """The stops that can follow each stop and drawn rank of one draw."""

    starts: Ints  # [stop * ranks + rank]: where its choices begin in ``targets``
    targets: Ints  # indexes into the two arrays below
    states: Ints
    traffic: Floats  # roughly, how likely play is to come this way


def look_ahead(
    board: Board, runs: Runs, table: Floats, stocks: Stocks, first: Ints, effort: Effort
) -> tuple[Floats, bool]:
    """The worth of drawing at each state of ``first``, and whether no stop had to be dropped."""
    states, traffic = first, table[-1][first]
    draws, complete = [], True
    for size in reversed(range(len(table) - 1)):
        choices = _choices(board, runs, table[size], stocks, states, traffic, effort.bar)
        guesses = table[size][choices.states]
        room = effort.pairs // (len(stocks.orders[size]) + _STOP_OVERHEAD)
        room = max(room, effort.least_stops) if size else len(guesses)
        kept = _greatest(choices.traffic * guesses, room)
        complete &= len(kept) == len(guesses)
        draws.append((choices, effort.reshape(guesses), kept))
        states, traffic = choices.states[kept], choices.traffic[kept]

    totals = table[0][states].reshape(-1, 1)
    for size, (choices, guesses, kept) in enumerate(reversed(draws)):
        rows = np.full(len(guesses), -1, np.int32)
        rows[kept] = np.arange(len(kept))
        ceilings = stocks.orders[size] * table[0][0]
        scales = np.zeros_like(ceilings)
        if len(kept) < len(guesses):
            _fit_scales(totals, guesses[kept], choices.traffic[kept], scales)
            scales *= np.float32(effort.dropped_worth)
        after = stocks.after[size + 1]
        earlier = np.zeros(((len(choices.starts) - 1) // len(after), after.shape[1]), np.float32)
        _add_up(choices, after, rows, totals, guesses, scales, ceilings, earlier)
        totals = earlier
    return totals[:, 0] / stocks.orders[-1][0], complete


def _greatest(values: Floats, count: int) -> Ints:
    """Ties are all kept, since how NumPy would break them depends on the processor."""
    least = np.partition(values, -count)[-count] if count < len(values) else 0
    return np.flatnonzero(values >= least).astype(np.int32)


def _choices(
    board: Board,
    runs: Runs,
    values: Floats,
    stocks: Stocks,
    states: Ints,
    traffic: Floats,
    bar: float,
) -> _Choices:
    starts = np.empty(len(states) * len(stocks.ranks) + 1, np.int32)
    shares = (stocks.counts / stocks.counts.sum()).astype(np.float32)
    room = _FIRST_ROOM
    while True:
        out = _Choices(
            starts, np.empty(room, np.int32), np.empty(room, np.int32), np.empty(room, np.float32)
        )
        count = _list_choices(board, runs, values, stocks.ranks, shares, states, traffic, bar, out)
        if count >= 0:
            targets = out.targets[: starts[-1]].copy()
            return _Choices(starts, targets, out.states[:count].copy(), out.traffic[:count].copy())
        room *= 4


@compiled
def _list_choices(
    board: Board,
    runs: Runs,
    values: Floats,
    ranks: Ints,
    shares: Floats,
    states: Ints,
    traffic: Floats,
    bar: float,
    out: _Choices,
) -> int:
    """Fill ``out`` and return how many states it lists, or -1 if it is too small."""
    starts, targets, reached, passing = out
    found, used, count = runs.found, 0, 0
    numbers = np.full(len(values), -1, np.int32)
    for stop in range(len(states)):
        for draw in range(len(ranks)):
            starts[stop * len(ranks) + draw] = first = used
            ends = find_runs(board, runs, np.int64(states[stop]), np.int64(ranks[draw]))
            if used + ends > len(targets):
                return -1
            least = total = 0.0
            for end in range(ends):
                least = max(least, bar * values[found[end, STATE]])
            for end in range(ends):
                state = found[end, STATE]
                if values[state] > least:
                    if numbers[state] < 0:
                        numbers[state], reached[count], passing[count] = count, state, 0
                        count += 1
                    targets[used] = numbers[state]
                    used += 1
                    total += (values[state] - least) * (values[state] - least)
            for choice in range(first, used):
                lead = values[reached[targets[choice]]] - least
                passing[targets[choice]] += traffic[stop] * shares[draw] * lead * lead / total
    starts[-1] = used
    return count


@compiled
def _fit_scales(totals: Floats, guesses: Floats, traffic: Floats, scales: Floats) -> None:
    """For each stock, how the solved stops compare with their estimates."""
    guessed = 0.0
    for stop in range(len(totals)):
        weight = traffic[stop]
        guessed += np.float64(weight) * guesses[stop]
        for stock in range(len(scales)):
            scales[stock] += weight * totals[stop, stock]
    if guessed:
        for stock in range(len(scales)):
            scales[stock] /= guessed


@compiled
def _add_up(
    choices: _Choices,
    after: Ints,
    rows: Ints,
    totals: Floats,
    guesses: Floats,
    scales: Floats,
    ceilings: Floats,
    earlier: Floats,
) -> None:
    """Go back one draw: sum, over the ranks it may bring, the total of the best choice.

    A choice that was dropped has no row in ``totals``, and counts as its scaled estimate.
    """
    ranks, stocks = after.shape
    links = np.empty((ranks, stocks, 2), np.uint16)
    link_counts = np.zeros(ranks, np.int64)
    for draw in range(ranks):
        for stock in range(stocks):
            if after[draw, stock] >= 0:
                links[draw, link_counts[draw], 0] = stock
                links[draw, link_counts[draw], 1] = after[draw, stock]
                link_counts[draw] += 1
    starts, targets = choices.starts, choices.targets
    best = np.empty(len(scales), np.float32)
    for stop in range(len(earlier)):
        for draw in range(ranks):
            first, last = starts[stop * ranks + draw], starts[stop * ranks + draw + 1]
            if first == last:
                continue
            guess = np.float32(0)
            for choice in range(first, last):
                if rows[targets[choice]] < 0:
                    guess = max(guess, guesses[targets[choice]])
            for stock in range(len(best)):
                best[stock] = min(guess * scales[stock], ceilings[stock])
            for choice in range(first, last):
                row = rows[targets[choice]]
                if row >= 0:
                    for stock in range(len(best)):
                        best[stock] = max(best[stock], totals[row, stock])
            for link in range(link_counts[draw]):
                earlier[stop, links[draw, link, 0]] += best[links[draw, link, 1]]
