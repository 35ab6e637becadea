"""Shuffled decks. A deck is in dealing order: 35 column cards, the waste card, the stock."""

import hashlib
import random
import re
from collections.abc import Callable, Sequence
from typing import Final, TypeAlias

from game.engine.cards import DECK, RANKS, Card
from game.engine.errors import MalformedError

Deck: TypeAlias = tuple[Card, ...]

COLUMNS: Final = 7
COLUMN_HEIGHT: Final = 5
COLUMN_CARDS: Final = COLUMNS * COLUMN_HEIGHT
STOCK_CARDS: Final = len(DECK) - COLUMN_CARDS - 1
LAST_DEAL_NUMBER: Final = 10**20 - 1

# PySolFC changes both its generator and its starting order at this number.
_FIRST_LONG_NUMBER: Final = 32_000
_DECK_BY_SUIT: Final = tuple(rank + suit for suit in "CSHD" for rank in RANKS)
_DEAL_NUMBER: Final = re.compile(
    r"""
    (?:\#\ ?)? (?:(?P<ms>[Mm][Ss])\ ?)?
    (?P<digits>
        [0-9]+
        | [1-9][0-9]{0,2} (?P<mark>[,.'\u2019\ \u00a0\u2009\u202f]) [0-9]{3} (?:(?P=mark)[0-9]{3})*
        | [1-9][0-9]? (?:,[0-9]{2})+ ,[0-9]{3}  # as in India
    )
    """,
    re.VERBOSE,
)
_LONGEST_TEXT: Final = 100


def parse_deal_number(text: str) -> int:
    """Read ASCII digits, plain or grouped in thousands. "1,5" is no whole number, so is refused.

    PySolFC shows a deal as "#ms906" if its first generator made it. From 32,000 up, the "ms" deal
    differs from the bare number's, so it is refused.

    >>> parse_deal_number("0906"), parse_deal_number("ms906"), parse_deal_number("189.016.095")
    (906, 906, 189016095)
    """
    match = len(text) <= _LONGEST_TEXT and _DEAL_NUMBER.fullmatch(text)
    if not match:
        raise MalformedError("bad_deal_number")
    number = int(re.sub("[^0-9]", "", match["digits"]))
    if not 1 <= number <= LAST_DEAL_NUMBER:
        raise MalformedError("bad_deal_number")
    if match["ms"] and number >= _FIRST_LONG_NUMBER:
        raise MalformedError("other_ms_deal")
    return number


def numbered_deck(number: int) -> Deck:
    """The deck that PySolFC deals for this number.

    >>> numbered_deck(1)[:3]
    ('JD', '2D', '9H')
    """
    if not 1 <= number <= LAST_DEAL_NUMBER:
        raise MalformedError("bad_deal_number")
    if number >= _FIRST_LONG_NUMBER:
        generator = random.Random(number)
        return _shuffled(_DECK_BY_SUIT, lambda size: int(generator.random() * size))

    state = number

    def pick(size: int) -> int:
        nonlocal state
        state = (state * 214013 + 2531011) % 2**31
        return (state >> 16) % size

    return _shuffled(DECK, pick)


def secret_deck(seed: bytes) -> Deck:
    """A deck whose face-up cards say nothing of its stock, as long as the seed is secret."""
    # 512 bits against the 226 that a shuffle uses: taking remainders leaves no usable bias.
    entropy = int.from_bytes(hashlib.sha512(seed).digest())

    def pick(size: int) -> int:
        nonlocal entropy
        entropy, choice = divmod(entropy, size)
        return choice

    return _shuffled(DECK, pick)


def _shuffled(start: Sequence[Card], pick: Callable[[int], int]) -> Deck:
    cards = list(start)
    for last in range(len(cards) - 1, 0, -1):
        other = pick(last + 1)
        cards[last], cards[other] = cards[other], cards[last]
    return tuple(reversed(cards))
