"""Cards, written rank then suit: ``AS``, ``7H``, ``TD``."""

from typing import Final, TypeAlias

Card: TypeAlias = str

RANKS: Final = "A23456789TJQK"
SUITS: Final = "CDHS"
DECK: Final[tuple[Card, ...]] = tuple(rank + suit for rank in RANKS for suit in SUITS)

ACE: Final = 1
KING: Final = 13

_RANK_OF: Final = {card: RANKS.index(card[0]) + 1 for card in DECK}


def is_card(text: str) -> bool:
    return text in _RANK_OF


def rank_of(card: Card) -> int:
    """From 1 for an Ace to 13 for a King.

    >>> rank_of("TD")
    10
    """
    return _RANK_OF[card]
