"""Points for chains, and traditional strokes for rounds."""

from typing import Final

FIRST_CARD_POINTS: Final = 10
CHAIN_STEP_POINTS: Final = 5
STOCK_BONUS_POINTS: Final = 5
PAR_STROKES: Final = 5


def card_points(place_in_chain: int) -> int:
    """What one play earns.

    >>> [card_points(place) for place in (1, 2, 3)]
    [10, 15, 20]
    """
    return FIRST_CARD_POINTS + CHAIN_STEP_POINTS * (place_in_chain - 1)


def chain_points(length: int) -> int:
    return sum(map(card_points, range(1, length + 1)))


def win_bonus(stock_left: int) -> int:
    return STOCK_BONUS_POINTS * stock_left


def strokes(cards_left: int, stock_left: int) -> int:
    """One for each card left in the columns or, once they are clear, minus the stock.

    >>> strokes(4, 0), strokes(0, 3)
    (4, -3)
    """
    return cards_left or -stock_left
