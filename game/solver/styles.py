"""How the computer opponents below the coach play. Plain Python, and nothing is random.

Each choice is made from a Sight, so the order of the stock cannot matter. A style's mistakes come
from what it overlooks, and are the habits that the review names.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Final, NamedTuple

from game.engine.cards import KING, rank_of
from game.engine.deals import COLUMN_CARDS
from game.engine.position import DRAW, Move, Position, Sight, Status
from game.engine.rules import Rules

_RANKS: Final = range(1, KING + 1)


@dataclass(frozen=True, slots=True, kw_only=True)
class Style:
    """What a player looks for in a run. The weights are in cards: each card cleared is worth 1."""

    # How many plays it thinks ahead.
    foresight: int = COLUMN_CARDS
    # After this many plays in a row, it no longer sees one that turns the run back (7, 6, 7).
    turns_until: int = COLUMN_CARDS
    # Whether it will draw, to save a card, while one still plays.
    holds_back: bool = False
    # Against leaving tall columns.
    level_columns: float = 0.0
    # For leaving exposed cards that many of the unseen cards would allow.
    openings: float = 0.0
    # Against leaving cards that have few others left to be played on.
    hard_cards: float = 0.0


class _Run(NamedTuple):
    columns: tuple[int, ...]
    # The height of each column afterwards.
    heights: tuple[int, ...]


def play_out(position: Position, style: Style) -> tuple[Move, ...]:
    moves: list[Move] = []
    while position.status is Status.PLAYING:
        moves.append(choose(position.sight, style) if position.playable else DRAW)
        position = position.after(moves[-1])
    return tuple(moves)


def choose(sight: Sight, style: Style) -> Move:
    """Of equal runs, the leftmost."""
    ranks = [[rank_of(card) for card in column] for column in sight.columns]
    unseen = [rank_of(card) for card in sight.unseen]
    runs = list(_runs(sight, ranks, style))
    best = max(runs, key=lambda run: _value(run, ranks, unseen, sight.rules, style))
    return sight.columns[best.columns[0]][-1] if best.columns else DRAW


def _runs(sight: Sight, ranks: list[list[int]], style: Style) -> Iterator[_Run]:
    seen = set()

    def extend(run: _Run, top: int) -> Iterator[_Run]:
        plays = [
            (column, ranks[column][height - 1])
            for column, height in enumerate(run.heights)
            if height and top in _predecessors(sight.rules)[ranks[column][height - 1]]
        ]
        if len(run.columns) == style.foresight:
            plays = []
        if not plays or (style.holds_back and sight.unseen):
            yield run
        for column, rank in plays:
            heights = (*run.heights[:column], run.heights[column] - 1, *run.heights[column + 1 :])
            if (heights, rank) not in seen:
                seen.add((heights, rank))
                yield from extend(_Run((*run.columns, column), heights), rank)

    return extend(_Run((), tuple(map(len, ranks))), rank_of(sight.waste))


def _value(
    run: _Run, ranks: list[list[int]], unseen: list[int], rules: Rules, style: Style
) -> float:
    return len(run.columns) - style.level_columns * sum(height**2 for height in run.heights)


@cache
def _predecessors(rules: Rules) -> dict[int, tuple[int, ...]]:
    return {rank: tuple(on for on in _RANKS if rules.can_play(rank, on=on)) for rank in _RANKS}
