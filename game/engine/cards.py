"""Cards, written rank then suit: ``AS``, ``7H``, ``TD``."""

from typing import Final, TypeAlias

Card: TypeAlias = str

RANKS: Final = "A23456789TJQK"
SUITS: Final = "CDHS"
DECK: Final[tuple[Card, ...]] = tuple(rank + suit for rank in RANKS for suit in SUITS)

ACE: Final = 1
KING: Final = 13

_RANK_OF: Final = {card: RANKS.index(card[0]) + 1 for card in DECK}
_RANK_NAMES: Final = ("Ace", *map(str, range(2, 11)), "Jack", "Queen", "King")
_SUIT_NAMES: Final = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


def is_card(text: str) -> bool:
    return text in _RANK_OF


def rank_of(card: Card) -> int:
    """From 1 for an Ace to 13 for a King.

    >>> rank_of("TD")
    10
    """
    return _RANK_OF[card]


def rank_name(rank: int) -> str:
    return _RANK_NAMES[rank - 1]


def card_name(card: Card) -> str:
    """The card as it is read aloud.

    >>> card_name("QH")
    'Queen of hearts'
    """
    return f"{rank_name(rank_of(card))} of {_SUIT_NAMES[card[1]]}"
