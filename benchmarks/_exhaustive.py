"""A brute-force oracle for whole deals. It has no pruning, and shares no code with the solver."""

import numpy as np
from numpy.typing import NDArray

from game.engine.cards import rank_of
from game.engine.position import Position


def fewest_left(position: Position) -> int:
    """Mark every set of column heights that any line reaches, and take the smallest."""
    shape = [len(column) + 1 for column in position.columns]
    reached = np.zeros(shape, bool)
    reached[(-1,) * len(shape)] = True
    for waste in (position.waste, *position.stock):
        # By the rank on the waste, the heights after no play, then one, then two...
        layer = {rank_of(waste): reached.copy()}
        while layer := _after_one_play(position, layer):
            for heights in layer.values():
                reached |= heights
    return int(np.argwhere(reached).sum(axis=1).min())


def _after_one_play(
    position: Position, layer: dict[int, NDArray[np.bool_]]
) -> dict[int, NDArray[np.bool_]]:
    following: dict[int, NDArray[np.bool_]] = {}
    for top, heights in layer.items():
        for axis, column in enumerate(position.columns):
            for below, rank in enumerate(map(rank_of, column)):
                if (
                    position.rules.can_play(rank, on=top)
                    and (exposed := np.moveaxis(heights, axis, 0)[below + 1]).any()
                ):
                    if rank not in following:
                        following[rank] = np.zeros_like(heights)
                    np.moveaxis(following[rank], axis, 0)[below] |= exposed
    return following
