"""A deck in the fewest bytes: its Lehmer code, each card's place among those not yet dealt."""

from typing import Final

from game.engine.cards import DECK
from game.engine.deals import Deck

# There are 52! < 2**232 shuffles.
SIZE: Final = 29


def encode(deck: Deck) -> bytes:
    left, code = list(DECK), 0
    for card in deck:
        code = code * len(left) + left.index(card)
        left.remove(card)
    return code.to_bytes(SIZE)


def decode(raw: bytes) -> Deck:
    code, places = int.from_bytes(raw), []
    for size in range(1, len(DECK) + 1):
        code, place = divmod(code, size)
        places.append(place)
    left = list(DECK)
    return tuple(left.pop(place) for place in reversed(places))
