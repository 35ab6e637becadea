"""The two rulesets, which differ only in whether Ace and King are neighbours."""

from enum import StrEnum

from game.engine.cards import ACE, KING
from game.engine.errors import MalformedError


class Rules(StrEnum):
    CLASSIC = "classic"
    RELAXED = "relaxed"

    def are_neighbours(self, rank: int, other: int) -> bool:
        """Whether a card of one rank plays on a card of the other.

        >>> Rules.CLASSIC.are_neighbours(ACE, KING), Rules.RELAXED.are_neighbours(ACE, KING)
        (False, True)
        """
        gap = abs(rank - other)
        return gap == 1 or (gap == KING - ACE and self is Rules.RELAXED)


def parse_rules(text: str) -> Rules:
    try:
        return Rules(text)
    except ValueError:
        raise MalformedError("The ruleset must be “classic” or “relaxed”.") from None
