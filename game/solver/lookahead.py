"""Search over real draws, where a card once drawn cannot come again.

A *stop* is a state at which the player draws. Going forwards, the estimates pick the stops that
matter at each draw. Going backwards, each of those is solved for every stock it could meet, by
counting the orders of the stock that win. With no stop left out, that is the exact answer.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final, NamedTuple

import numpy as np

from game.solver.compiler import compiled, larger
from game.solver.states import STATE, Floats, Ints, RunBuffer, StateSpace, find_runs
from game.solver.stocks import Stocks

# Finding a stop's runs takes about as long as solving it for this many stocks.
_STOP_OVERHEAD: Final = 300
_FIRST_CAPACITY: Final = 2**17


@dataclass(frozen=True, slots=True)
class Limits:
    """Bounds on work, in counts and never in time, so that the result is repeatable."""

    threshold: float  # a run is tried if its estimate is above this share of the best run's
    pairs: int  # stops times stocks, at each draw
    min_stops: int = 1
    # Maps estimates to something the true values are roughly proportional to.
    reshape: Callable[[Floats], Floats] = np.asarray
    # The value of a pruned stop, as a multiple of a solved one with the same estimate.
    pruned_factor: float = 1.0


class _Choices(NamedTuple):
    """The stops that can follow each stop and drawn rank of one draw."""

    starts: Ints  # [stop * ranks + rank]: where its choices begin in ``targets``
    targets: Ints  # indexes into the two arrays below
    states: Ints
    weights: Floats  # roughly, the probability that play reaches each state


def look_ahead(
    space: StateSpace, runs: RunBuffer, table: Floats, stocks: Stocks, first: Ints, limits: Limits
) -> tuple[Floats, bool]:
    """The value of drawing at each state of ``first``, and whether no stop had to be pruned."""
    states, weights = first, table[-1][first]
    draws, complete = [], True
    for size in reversed(range(len(table) - 1)):
        choices = _choices(space, runs, table[size], stocks, states, weights, limits.threshold)
        estimates = table[size][choices.states]
        capacity = limits.pairs // (len(stocks.orders[size]) + _STOP_OVERHEAD)
        capacity = max(capacity, limits.min_stops) if size else len(estimates)
        kept = _top_indexes(choices.weights * estimates, capacity)
        complete &= len(kept) == len(estimates)
        draws.append((choices, limits.reshape(estimates), kept))
        states, weights = choices.states[kept], choices.weights[kept]

    totals = table[0][states].reshape(-1, 1)
    for size, (choices, estimates, kept) in enumerate(reversed(draws)):
        rows = np.full(len(estimates), -1, np.int32)
        rows[kept] = np.arange(len(kept))
        ceilings = stocks.orders[size] * table[0][0]
        scales = np.zeros_like(ceilings)
        if len(kept) < len(estimates):
            _fit_scales(totals, estimates[kept], choices.weights[kept], scales)
            scales *= np.float32(limits.pruned_factor)
        after = stocks.after[size + 1]
        earlier = np.zeros(((len(choices.starts) - 1) // len(after), after.shape[1]), np.float32)
        _back_up(choices, after, rows, totals, estimates, scales, ceilings, earlier)
        totals = earlier
    return totals[:, 0] / stocks.orders[-1][0], complete


def _top_indexes(values: Floats, count: int) -> Ints:
    """Ties are all kept, since how NumPy would break them depends on the processor."""
    cutoff = np.partition(values, -count)[-count] if count < len(values) else 0
    return np.flatnonzero(values >= cutoff).astype(np.int32)


def _choices(
    space: StateSpace,
    runs: RunBuffer,
    values: Floats,
    stocks: Stocks,
    states: Ints,
    weights: Floats,
    threshold: float,
) -> _Choices:
    starts = np.empty(len(states) * len(stocks.ranks) + 1, np.int32)
    shares = (stocks.counts / stocks.counts.sum()).astype(np.float32)
    capacity = _FIRST_CAPACITY
    while True:
        out = _Choices(
            starts,
            np.empty(capacity, np.int32),
            np.empty(capacity, np.int32),
            np.empty(capacity, np.float32),
        )
        count = _list_choices(
            space, runs, values, stocks.ranks, shares, states, weights, threshold, out
        )
        if count >= 0:
            targets = out.targets[: starts[-1]].copy()
            return _Choices(starts, targets, out.states[:count].copy(), out.weights[:count].copy())
        capacity *= 4


@compiled
def _list_choices(
    space: StateSpace,
    runs: RunBuffer,
    values: Floats,
    ranks: Ints,
    shares: Floats,
    states: Ints,
    weights: Floats,
    threshold: float,
    out: _Choices,
) -> int:
    """Fill ``out`` and return how many states it lists, or -1 if it is too small."""
    starts, targets, listed, reach = out
    found, used, count = runs.found, 0, 0
    # Never cleared: an entry counts only if ``listed`` agrees.
    numbers = np.empty(len(values), np.uint32)
    for stop in range(len(states)):
        for draw in range(len(ranks)):
            starts[stop * len(ranks) + draw] = first = used
            ends = find_runs(space, runs, np.int64(states[stop]), np.int64(ranks[draw]))
            if used + ends > len(targets):
                return -1
            cutoff = total = 0.0
            for end in range(ends):
                cutoff = max(cutoff, threshold * values[found[end, STATE]])
            for end in range(ends):
                state = found[end, STATE]
                if values[state] > cutoff:
                    if numbers[state] >= count or listed[numbers[state]] != state:
                        numbers[state], listed[count], reach[count] = count, state, 0
                        count += 1
                    targets[used] = numbers[state]
                    used += 1
                    total += (values[state] - cutoff) * (values[state] - cutoff)
            for choice in range(first, used):
                lead = values[listed[targets[choice]]] - cutoff
                reach[targets[choice]] += weights[stop] * shares[draw] * lead * lead / total
    starts[-1] = used
    return count


@compiled
def _fit_scales(totals: Floats, estimates: Floats, weights: Floats, scales: Floats) -> None:
    """For each stock, how the solved stops compare with their estimates."""
    estimated = 0.0
    for stop in range(len(totals)):
        weight = weights[stop]
        estimated += np.float64(weight) * estimates[stop]
        for stock in range(len(scales)):
            scales[stock] += weight * totals[stop, stock]
    if estimated:
        for stock in range(len(scales)):
            scales[stock] /= estimated


@compiled
def _back_up(
    choices: _Choices,
    after: Ints,
    rows: Ints,
    totals: Floats,
    estimates: Floats,
    scales: Floats,
    ceilings: Floats,
    earlier: Floats,
) -> None:
    """Go back one draw: sum, over the ranks it may bring, the total of the best choice.

    A choice that was pruned has no row in ``totals``, and counts as its scaled estimate.
    """
    ranks, stocks = after.shape
    # A stock in the high half and the one that the draw leaves in the low, to be read in one load.
    links = np.empty((ranks, stocks), np.uint32)
    link_counts = np.zeros(ranks, np.int64)
    for draw in range(ranks):
        for stock in range(stocks):
            if after[draw, stock] >= 0:
                links[draw, link_counts[draw]] = stock << 16 | after[draw, stock]
                link_counts[draw] += 1
    starts, targets = choices.starts, choices.targets
    best = np.empty(len(scales), np.float32)
    for stop in range(len(earlier)):
        sums = earlier[stop]
        for draw in range(ranks):
            first, last = starts[stop * ranks + draw], starts[stop * ranks + draw + 1]
            if first == last:
                continue
            if last - first == 1 and rows[targets[first]] >= 0:
                source = totals[rows[targets[first]]]
            else:
                source = best
                estimate = np.float32(0)
                for choice in range(first, last):
                    if rows[targets[choice]] < 0:
                        estimate = max(estimate, estimates[targets[choice]])
                for stock in range(len(best)):
                    best[stock] = min(estimate * scales[stock], ceilings[stock])
                for choice in range(first, last):
                    row = rows[targets[choice]]
                    if row >= 0:
                        for stock in range(len(best)):
                            best[stock] = larger(best[stock], totals[row, stock])
            for index in range(link_counts[draw]):
                link = np.uint64(links[draw, index])
                sums[link >> np.uint64(16)] += source[link & np.uint64(0xFFFF)]
