"""What a player can tell from a Sight without any search."""

from collections import Counter

from game.engine.cards import Card, rank_of
from game.engine.position import Position, Sight
from game.solver.states import PREDECESSORS


def playable(sight: Sight) -> tuple[Card, ...]:
    return Position(sight.rules, sight.columns, sight.waste, stock=()).playable


def column_ranks(sight: Sight) -> Counter[int]:
    return Counter(rank_of(card) for column in sight.columns for card in column)


def spare_predecessors(sight: Sight) -> dict[int, int]:
    """For each rank in the columns, how many more cards it could be played on than it needs.

    Below 0 the game is lost: three Kings cannot be played on two Queens.
    """
    needed = column_ranks(sight)
    in_play = needed + Counter(map(rank_of, (sight.waste, *sight.unseen)))
    return {
        rank: sum(in_play[other] for other in PREDECESSORS[sight.rules][rank].tolist()) - count
        for rank, count in needed.items()
    }
