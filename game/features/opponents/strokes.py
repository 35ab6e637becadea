"""Strokes given, and where a handicap stands among the opponents.

A handicap of None is that of a player who has none yet.
"""

from collections.abc import Iterable
from typing import Final

from game.engine.rules import Rules
from game.features.opponents.roster import BY_ID, OPPONENTS, Opponent

HANDICAP_HOLES: Final = 9
# It takes a card whenever one plays and looks a little ahead, as most newcomers do.
_LIKE_A_NEWCOMER: Final = BY_ID["wedge"]


def assumed(handicap: float | None, rules: Rules) -> float:
    return _LIKE_A_NEWCOMER.handicap[rules] if handicap is None else handicap


def allowance(handicap: float | None, against: float | None, holes: int, rules: Rules) -> int:
    """The strokes that one player receives from another, for all the holes together.

    >>> allowance(30, 12, 3, Rules.CLASSIC), allowance(12, 30, 3, Rules.CLASSIC)
    (6, 0)
    """
    difference = assumed(handicap, rules) - assumed(against, rules)
    return max(0, round(difference * holes / HANDICAP_HOLES))


def allowances(handicaps: Iterable[float | None], holes: int, rules: Rules) -> list[int]:
    """For a whole field, in which the lowest handicap receives none."""
    field = [assumed(handicap, rules) for handicap in handicaps]
    lowest = min(field, default=0)
    return [allowance(handicap, lowest, holes, rules) for handicap in field]


def nearest(handicap: float | None, rules: Rules) -> Opponent:
    """Of two that are as near, the weaker."""
    return min(OPPONENTS, key=lambda each: abs(each.handicap[rules] - assumed(handicap, rules)))


def stronger_than(opponent: Opponent) -> Opponent | None:
    """The next one up."""
    return next(iter(OPPONENTS[OPPONENTS.index(opponent) + 1 :]), None)
