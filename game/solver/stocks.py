"""Everything the stock may come to hold, counted by rank, since suits never matter."""

import math
from dataclasses import dataclass
from typing import Final

import numpy as np

from game.engine.deals import STOCK_CARDS
from game.solver.states import Floats, Ints

_FACTORIALS: Final = np.array([math.factorial(n) for n in range(STOCK_CARDS + 1)], np.int64)


@dataclass(frozen=True, slots=True)
class Stocks:
    """The possible stocks of each size, numbered from 0 within the size.

    ``after[size][i, stock]`` is the stock, one size down, that is left by drawing ``ranks[i]``,
    or -1 if it holds no such card. ``orders[size][stock]`` is how many ways its ranks can fall,
    all equally likely.
    """

    ranks: Ints
    counts: Ints
    after: tuple[Ints, ...]
    orders: tuple[Floats, ...]

    @classmethod
    def within(cls, counts_by_rank: Ints) -> "Stocks":
        ranks = np.flatnonzero(counts_by_rank).astype(np.int32)
        counts = counts_by_rank[ranks]
        # A stock's code has one digit for each rank: how many of that rank it holds.
        shape = (counts + 1).tolist()
        digits = np.indices(shape, np.int8).reshape(len(ranks), math.prod(shape))
        places = np.cumprod([1, *(counts[::-1] + 1)])[-2::-1]
        sizes = digits.sum(axis=0, dtype=np.int8)
        numbers = np.empty(len(sizes), np.int32)
        after: list[Ints] = []
        orders: list[Floats] = []
        for size in range(counts.sum() + 1):
            codes = np.flatnonzero(sizes == size)
            numbers[codes] = np.arange(len(codes))
            held = digits[:, codes]
            after.append(np.ascontiguousarray(np.where(held, numbers[codes - places[:, None]], -1)))
            orders.append((_FACTORIALS[size] // _FACTORIALS[held].prod(axis=0)).astype(np.float32))
        return cls(ranks, counts, tuple(after), tuple(orders))
