"""Hall's condition, as a quick proof that a position is lost.

Each column card must be played on a card of its own. So no group of ranks may have more cards in
the columns (its *demand*) than there are cards left for it to play on (its *supply*).
"""

import numpy as np

from game.engine.cards import KING
from game.engine.rules import Rules
from game.solver.states import PREDECESSORS, RANK_SLOTS, Bytes


def rank_groups(rules: Rules, count: int) -> tuple[Bytes, Bytes]:
    """By rank and group: 1 where the rank adds to the demand, and 1 where it adds to the supply.

    These are the ``count`` groups that are most likely to run short.
    """

    def suppliers(group: list[int]) -> list[int]:
        return sorted(set(PREDECESSORS[rules][group].ravel().tolist()) - {0})

    # Ranks two apart compete for the rank between them.
    groups = [
        [(lowest + 2 * step) % KING + 1 for step in range(size)]
        for size in range(1, KING // 2 + 2)
        for lowest in range(KING)
        if rules is Rules.RELAXED or lowest + 2 * (size - 1) < KING
    ]
    groups.sort(key=lambda group: len(suppliers(group)) - len(group))
    demand, supply = np.zeros((2, RANK_SLOTS, count), np.uint8)
    for index, group in enumerate(groups[:count]):
        demand[group, index] = supply[suppliers(group), index] = 1
    return demand, supply
