"""The rulesets, which differ only in what plays on a King and what a King plays on."""

from enum import StrEnum
from typing import Final

from game.engine.cards import ACE, KING
from game.engine.errors import MalformedError


class Rules(StrEnum):
    CLASSIC = "classic"
    RELAXED = "relaxed"
    STRICT = "strict"

    def can_play(self, rank: int, on: int) -> bool:
        """Whether a card of ``rank`` plays on a waste card of rank ``on``. It is not symmetric.

        >>> [rules.can_play(ACE, on=KING) for rules in Rules]
        [False, True, False]
        >>> Rules.STRICT.can_play(KING, on=12), Rules.STRICT.can_play(12, on=KING)
        (True, False)
        """
        if on == KING and self is Rules.STRICT:
            return False
        gap = abs(rank - on)
        return gap == 1 or (gap == KING - ACE and self is Rules.RELAXED)


DAILY_RULES: Final = (Rules.CLASSIC, Rules.RELAXED)


def parse_rules(text: str) -> Rules:
    try:
        return Rules(text)
    except ValueError:
        raise MalformedError("bad_rules") from None
