"""A sight with one fact changed, to learn whether a choice rests on that fact.

The searches read only ranks, so a card may stand both in a column and in the stock.
"""

from dataclasses import replace

from game.engine.cards import DECK, KING, Card, rank_of
from game.engine.deals import COLUMN_HEIGHT, STOCK_CARDS
from game.engine.position import Sight


def other_rank(sight: Sight, *cards: Card) -> Sight:
    """Each card gives its place to one of the furthest rank that is not in the columns."""
    for card in cards:
        taken = {each for column in sight.columns for each in column}
        gaps = {each: abs(rank_of(each) - rank_of(card)) for each in DECK if each not in taken}
        other = max(gaps, key=lambda each: min(gaps[each], KING - gaps[each]))
        columns = tuple(tuple(other if c == card else c for c in each) for each in sight.columns)
        sight = replace(sight, columns=columns)
    return sight


def moved_under(sight: Sight, card: Card, cover: Card) -> Sight:
    """The card changes places with what lies under ``cover``, which is in another column."""
    columns = [list(column) for column in sight.columns]
    source, target = (next(c for c in columns if each in c) for each in (card, cover))
    at, to = source.index(card), target.index(cover)
    if to:
        source[at], target[to - 1] = target[to - 1], card
    elif len(target) < COLUMN_HEIGHT:
        target.insert(0, source.pop(at))
    else:
        return other_rank(sight, card)
    return replace(sight, columns=tuple(map(tuple, columns)))


def more_to_play_on(sight: Sight, card: Card) -> Sight:
    """The stock holds two more cards that this one plays on."""
    fitting = [each for each in DECK if sight.rules.can_play(rank_of(card), on=rank_of(each))]
    added = [each for each in fitting if each not in sight.unseen]
    unseen = [*added[:1], *added[-1:], *sorted(sight.unseen)]
    return replace(sight, unseen=frozenset(unseen[:STOCK_CARDS]))


def evened_depths(sight: Sight, first: Card, second: Card) -> Sight:
    """The first card's surplus of cards beneath it moves to the foot of the second's column."""
    columns = list(sight.columns)
    (one, at), (other, to) = (
        next((index, column.index(card)) for index, column in enumerate(columns) if card in column)
        for card in (first, second)
    )
    moved = min(at - to, COLUMN_HEIGHT - len(columns[other]))
    columns[one], columns[other] = columns[one][moved:], columns[one][:moved] + columns[other]
    return replace(sight, columns=tuple(columns))
