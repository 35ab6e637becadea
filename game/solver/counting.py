"""What a player can tell from a Sight without any search."""

from collections import Counter
from functools import cache

from game.engine.cards import Card, rank_of
from game.engine.position import DRAW, Move, Position, Sight
from game.solver.answers import Run
from game.solver.states import PREDECESSORS


def playable(sight: Sight) -> tuple[Card, ...]:
    return Position(sight.rules, sight.columns, sight.waste, stock=()).playable


def legal_moves(sight: Sight) -> tuple[Move, ...]:
    return (*playable(sight), DRAW) if sight.unseen else playable(sight)


def after_run(sight: Sight, run: Run) -> Sight:
    """The run is taken to be legal."""
    if not run:
        return sight
    columns = tuple(tuple(card for card in column if card not in run) for column in sight.columns)
    return Sight(sight.rules, columns, run[-1], sight.unseen, sight.chain + len(run))


def longest_run(sight: Sight, first: Card) -> int:
    """The most cards in any run that starts with this one."""

    @cache
    def longest(heights: tuple[int, ...], top: int) -> int:
        lengths = [0]
        for index, height in enumerate(heights):
            if height and sight.rules.can_play(rank := ranks[index][height - 1], on=top):
                lower = (*heights[:index], height - 1, *heights[index + 1 :])
                lengths.append(1 + longest(lower, rank))
        return max(lengths)

    ranks = [[rank_of(card) for card in column] for column in after_run(sight, (first,)).columns]
    return 1 + longest(tuple(map(len, ranks)), rank_of(first))


def openings(sight: Sight) -> int:
    """How many cards of the stock would allow a play if they were drawn now."""
    exposed = {rank_of(column[-1]) for column in sight.columns if column}
    return sum(
        any(sight.rules.can_play(rank, on=rank_of(card)) for rank in exposed)
        for card in sight.unseen
    )


def cards_of_rank(sight: Sight, rank: int) -> tuple[Card, ...]:
    return tuple(card for column in sight.columns for card in column if rank_of(card) == rank)


def predecessors(sight: Sight, rank: int) -> tuple[Card, ...]:
    """The cards that a rank could still be played on, once a draw has covered the waste."""
    cards = (*(card for column in sight.columns for card in column), *sight.unseen)
    return tuple(card for card in cards if sight.rules.can_play(rank, on=rank_of(card)))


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
