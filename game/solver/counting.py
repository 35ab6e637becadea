"""What a player can tell from a Sight without any search."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from heapq import heappop, heappush
from itertools import pairwise
from typing import Final, TypeAlias

from game.engine.cards import Card, rank_of
from game.engine.position import DRAW, Move, Position, Sight
from game.solver.answers import Run
from game.solver.states import PREDECESSORS, SUCCESSORS

_Heights: TypeAlias = tuple[int, ...]
_REACH_STEPS: Final = 60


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


def exposed(sight: Sight) -> tuple[Card, ...]:
    return tuple(column[-1] for column in sight.columns if column)


def cover_of(sight: Sight, card: Card) -> Card | None:
    pairs = (pair for column in sight.columns for pair in pairwise(column))
    return next((cover for under, cover in pairs if under == card), None)


def one_of_each_rank(cards: Iterable[Card]) -> tuple[Card, ...]:
    return tuple({rank_of(card): card for card in sorted(cards)}.values())


def successor_ranks(sight: Sight, card: Card) -> list[int]:
    return [rank for rank in SUCCESSORS[sight.rules][rank_of(card)].tolist() if rank]


def _plays(sight: Sight, heights: _Heights, top: Card) -> Iterator[tuple[_Heights, Card]]:
    """Each play on ``top`` from columns of these heights: the new heights, and the card."""
    ranks = successor_ranks(sight, top)
    for index, height in enumerate(heights):
        if height and rank_of(card := sight.columns[index][height - 1]) in ranks:
            yield (*heights[:index], height - 1, *heights[index + 1 :]), card


def longest_run(sight: Sight, first: Card) -> Run:
    """The longest run that starts with this card, which is exposed or in the stock."""

    @cache
    def longest(heights: _Heights, top: Card) -> Run:
        runs = (longest(*play) for play in _plays(sight, heights, top))
        return (top, *max(runs, key=len, default=()))

    return longest(tuple(map(len, after_run(sight, (first,)).columns)), first)


def can_reach(sight: Sight, target: Card, on: Card | None = None) -> bool:
    """Whether a short search finds some order of draws, starting now, that lets it be played.

    With ``on``, it has to be played on that card.
    """
    wanted = [at for at, column in enumerate(sight.columns) if {target, on} & set(column)]
    heights = tuple(map(len, sight.columns))
    # Nearest to the target first, then with the fewest draws. An empty top calls for a draw.
    queue = [(0, 0, heights, "", tuple(sorted(sight.unseen)))]
    seen = set(queue)
    for _ in range(_REACH_STEPS):
        if not queue:
            break
        _, draws, heights, top, stock = heappop(queue)
        if top == target:
            return True
        turns = [(top, draws, stock)] if top else []
        # Once ``on`` has been played, a draw would cover it.
        turns += [
            (drawn, draws + 1, tuple(card for card in stock if card != drawn))
            for drawn in one_of_each_rank(() if top == on else stock)
        ]
        steps = {
            (sum(lower[at] for at in wanted), count, lower, card, left)
            for waste, count, left in turns
            for lower, card in _plays(sight, heights, waste)
            if on is None or (card == target) == (waste == on)
        }
        for step in steps - seen:
            heappush(queue, step)
        seen |= steps
    return False


def cards_of_rank(sight: Sight, rank: int) -> tuple[Card, ...]:
    return tuple(card for column in sight.columns for card in column if rank_of(card) == rank)


def predecessors(sight: Sight, rank: int) -> tuple[Card, ...]:
    """The cards that a rank could still be played on, once a draw has covered the waste."""
    cards = (*(card for column in sight.columns for card in column), *sight.unseen)
    return tuple(card for card in cards if sight.rules.can_play(rank, on=rank_of(card)))


def spare(sight: Sight, rank: int) -> int:
    return len(predecessors(sight, rank)) - len(cards_of_rank(sight, rank))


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
