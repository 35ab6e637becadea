"""Facts that a player can count, each true of one run and not of another.

Each function gives its fact if it favours ``better``, and otherwise None.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Final

from game.engine.cards import KING, Card, rank_of
from game.engine.messages import Message
from game.engine.position import Sight
from game.solver import counting
from game.solver.answers import Run

_RANKS: Final = range(1, KING + 1)
_TALL: Final = 3


@dataclass(frozen=True)
class Choice:
    """Two runs from one sight. ``worse`` is never a draw."""

    sight: Sight
    better: Run
    worse: Run

    @cached_property
    def after_better(self) -> Sight:
        return counting.after_run(self.sight, self.better)

    @cached_property
    def after_worse(self) -> Sight:
        return counting.after_run(self.sight, self.worse)

    @cached_property
    def longest_worse(self) -> int:
        return counting.longest_run(self.sight, self.worse[0])

    def fact(self, code: str, **params: int | Card | Run) -> Message:
        return Message(code, rival=self.worse[0], **params)


def spends_needed_card(choice: Choice, most_spare: int) -> Message | None:
    """The worse run uses up a card that some rank, now short of them, has to be played on."""
    found = []
    for rank in _RANKS:
        waiting = counting.cards_of_rank(choice.after_worse, rank)
        left = counting.predecessors(choice.after_worse, rank)
        kept = counting.predecessors(choice.after_better, rank)
        spare = len(left) - len(waiting)
        other_spare = len(kept) - len(counting.cards_of_rank(choice.after_better, rank))
        if waiting and len(left) < len(kept) and spare < other_spare and spare <= most_spare:
            spent = [card for card in choice.worse if card in kept][-1]
            found.append((spare, len(left), spent, waiting))
    if not found:
        return None
    _, count, spent, waiting = min(found)
    at_start = counting.predecessors(choice.sight, rank_of(waiting[0]))
    if spent == choice.worse[0] and len(at_start) == count + 1:
        if count:
            return choice.fact("why_is_scarce", waiting=waiting, count=count)
        return choice.fact("why_is_last", stranded=waiting[0])
    if count:
        return choice.fact("why_spends_scarce", spent=spent, waiting=waiting, count=count)
    return choice.fact("why_spends_last", spent=spent, stranded=waiting[0])


def strands_card(choice: Choice) -> Message | None:
    """The worse run leaves a card that can never be played, and the better run clears it."""
    for card in choice.better:
        rank = rank_of(card)
        is_stranded = card not in choice.worse and not counting.predecessors(
            choice.after_worse, rank
        )
        if is_stranded and not counting.cards_of_rank(choice.after_better, rank):
            return choice.fact("why_strands", stranded=card)
    return None


def runs_longer(choice: Choice, by: int) -> Message | None:
    """The better run is longer than any that starts with the worse move."""
    if len(choice.better) < choice.longest_worse + by:
        return None
    return choice.fact("why_longer", count=len(choice.better), most=choice.longest_worse)


def clears_hard_card(choice: Choice) -> Message | None:
    """The better run clears more of a rank that has few cards left to be played on."""
    found = []
    for card in choice.better:
        rank = rank_of(card)
        waiting = counting.cards_of_rank(choice.after_worse, rank)
        count = len(counting.predecessors(choice.after_worse, rank))
        is_hard = 0 < count <= len(waiting) + 2
        left_by_better = counting.cards_of_rank(choice.after_better, rank)
        other_spare = len(counting.predecessors(choice.after_better, rank)) - len(left_by_better)
        spare = count - len(waiting)
        if (
            is_hard
            and card in waiting
            and len(left_by_better) < len(waiting)
            and spare < other_spare
        ):
            found.append((spare, count, card))
    if not found:
        return None
    _, count, card = min(found)
    return choice.fact("why_hard_card", hard=card, count=count)


def taller_twin(choice: Choice) -> Message | None:
    """Of two equal ranks, the better run starts with the one on the taller column."""
    if not choice.better or rank_of(choice.better[0]) != rank_of(choice.worse[0]):
        return None
    if choice.better[0] in choice.worse and choice.worse[0] in choice.better:
        return None
    heights = {column[-1]: len(column) for column in choice.sight.columns if column}
    count, other = heights[choice.better[0]], heights[choice.worse[0]]
    return choice.fact("why_taller_twin", count=count, other=other) if count > other else None


def more_openings(choice: Choice, by: int) -> Message | None:
    count, other = counting.openings(choice.after_better), counting.openings(choice.after_worse)
    return choice.fact("why_openings", count=count, other=other) if count >= other + by else None


def lowers_tallest(choice: Choice) -> Message | None:
    count = max(map(len, choice.after_better.columns))
    other = max(map(len, choice.after_worse.columns))
    if other < _TALL or count >= other:
        return None
    return choice.fact("why_tallest", count=count, other=other)


def digs_into_tall_column(choice: Choice) -> Message | None:
    """The better run takes cards from a column that the worse one leaves as tall as any."""
    tallest = max(map(len, choice.after_worse.columns))
    pairs = list(zip(choice.after_better.columns, choice.after_worse.columns, strict=True))
    as_tall = sum(len(worse) == tallest for _, worse in pairs)
    if tallest < _TALL or sum(len(better) >= tallest for better, _ in pairs) >= as_tall:
        return None
    better, worse = min(
        (pair for pair in pairs if len(pair[1]) == tallest), key=lambda pair: len(pair[0])
    )
    return choice.fact("why_tall_column", under=worse[-1], count=len(better), other=tallest)
