"""A simulated casual player, whose win rate on a deal measures how hard it is.

The player draws only when nothing plays. A quarter of the time it takes any legal card, and
otherwise one from the tallest column that has one. Ties are broken at random.
"""

import math
from typing import Final

import numpy as np

from game.engine.cards import RANKS
from game.engine.deals import COLUMN_CARDS, COLUMN_HEIGHT, COLUMNS, Deck
from game.engine.rules import Rules
from game.solver.compiler import compiled
from game.solver.states import RANK_SLOTS, SUCCESSORS, Ints

GAMES: Final = 400

# Sampling stops once the wins are this many standard deviations short of the lowest rate wanted.
_STOP_DEVIATIONS: Final = 1.5
_RANK_BYTES: Final = bytes.maketrans(RANKS.encode(), bytes(range(1, RANK_SLOTS)))
# Knuth's 64-bit linear congruential generator. Its seed is fixed, so a deal keeps its level.
_MULTIPLIER: Final = np.uint64(6364136223846793005)
_INCREMENT: Final = np.uint64(1442695040888963407)
# For each set of columns, as a bit mask: how many it holds, and which.
_SIZES: Final = np.array([mask.bit_count() for mask in range(2**COLUMNS)])
_MEMBERS: Final = np.array(
    [sorted(range(COLUMNS), key=lambda bit: not mask >> bit & 1) for mask in range(2**COLUMNS)],
    np.uint8,
)


def wins_between(deck: Deck, rules: Rules, lowest: float, highest: float) -> bool:
    """Whether the player wins a share of ``GAMES`` games within these bounds.

    Most decks are far outside them, and are turned down after a few games.
    """
    ranks = "".join(deck)[::2].encode().translate(_RANK_BYTES)
    return _wins_between(ranks, SUCCESSORS[rules], lowest, highest)


@compiled
def _wins_between(deck: bytes, successors: Ints, lowest: float, highest: float) -> bool:
    heights = np.empty(COLUMNS, np.int64)
    # Sets of columns: those that expose each rank, and those of each height.
    exposing = np.empty(RANK_SLOTS, np.int64)
    of_height = np.empty(COLUMN_HEIGHT + 1, np.int64)
    random, wins = _INCREMENT, 0
    for games in range(1, GAMES + 1):
        heights[:], exposing[:], of_height[:] = COLUMN_HEIGHT, 0, 0
        of_height[COLUMN_HEIGHT] = 2**COLUMNS - 1
        for column in range(COLUMNS):
            exposing[deck[COLUMN_CARDS - COLUMNS + column]] |= 1 << column
        for drawn in range(COLUMN_CARDS, len(deck)):
            top = deck[drawn]
            while True:
                choices = exposing[successors[top, 0]] | exposing[successors[top, 1]]
                if not choices:
                    break
                random = random * _MULTIPLIER + _INCREMENT
                bits = np.int64(random >> np.uint64(40))
                if bits >> 22:
                    height = COLUMN_HEIGHT
                    while not choices & of_height[height]:
                        height -= 1
                    choices &= of_height[height]
                column = _MEMBERS[choices, (bits & 0xFFFF) * _SIZES[choices] >> 16]
                height = heights[column] - 1
                top, heights[column] = deck[height * COLUMNS + column], height
                exposing[top] ^= 1 << column
                of_height[height + 1] ^= 1 << column
                of_height[height] ^= 1 << column
                if height:
                    exposing[deck[(height - 1) * COLUMNS + column]] ^= 1 << column
        wins += int(of_height[0] == 2**COLUMNS - 1)
        expected = lowest * games
        if wins > highest * GAMES or wins < expected - _STOP_DEVIATIONS * math.sqrt(expected):
            return False
    return wins >= lowest * GAMES
