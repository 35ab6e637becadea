"""Check a reason's fact by counting cards with the engine. It shares no code with the solver."""

from dataclasses import dataclass
from functools import reduce
from typing import Any

from game.engine.cards import Card, rank_of
from game.engine.messages import Message
from game.engine.position import Position


@dataclass(frozen=True)
class _Run:
    start: Position
    cards: tuple[Card, ...]

    @property
    def end(self) -> Position:
        return reduce(Position.after, self.cards, self.start)

    def left_like(self, card: Card) -> set[Card]:
        return {each for column in self.end.columns for each in column if each[0] == card[0]}

    def left_under(self, card: Card) -> int:
        """How many cards of the columns and the stock it could still be played on."""
        end = self.end
        cards = [*(each for column in end.columns for each in column), *end.stock]
        return sum(end.rules.can_play(rank_of(card), on=rank_of(each)) for each in cards)

    def spare(self, card: Card) -> int:
        return self.left_under(card) - len(self.left_like(card))

    def height_at(self, card: Card) -> int:
        (index,) = (at for at, column in enumerate(self.start.columns) if card in column)
        return len(self.end.columns[index])

    @property
    def tallest(self) -> int:
        return max(map(len, self.end.columns))

    @property
    def openings(self) -> int:
        end = self.end
        return sum(bool(Position(end.rules, end.columns, card, ()).playable) for card in end.stock)


def holds(
    fact: Message, position: Position, better: tuple[Card, ...], worse: tuple[Card, ...]
) -> bool:
    """Whether each figure in the fact is right, and it tells the two runs apart."""
    good, bad = _Run(position, better), _Run(position, worse)
    said: dict[str, Any] = dict(fact.params)
    if "rival" in said and worse[:1] != (said["rival"],):
        return False
    match fact.code:
        case "why_wins":
            return (said["count"], good.end.cards_left) == (len(better), 0) and not _may_win(bad)
        case "why_before_drawing":
            return not worse and said["count"] == len(better) > 0
        case "why_longer":
            return bool(len(better) == said["count"] > said["most"] == _longest(position, worse[0]))
        case "why_is_last" | "why_is_scarce" | "why_spends_last" | "why_spends_scarce":
            return _spends_needed_card(said, good, bad)
        case "why_strands" | "why_hard_card":
            card = said.get("hard") or said["stranded"]
            return (
                card in set(better) - set(worse)
                and bad.left_under(card) == said.get("count", 0)
                and (not good.left_like(card) or good.spare(card) > bad.spare(card))
            )
        case _:
            return _compares_columns(fact.code, said, good, bad)


def _spends_needed_card(said: dict[str, Any], good: _Run, bad: _Run) -> bool:
    waiting = said.get("waiting") or (said["stranded"],)
    card, spent, count = waiting[0], said.get("spent", said["rival"]), said.get("count", 0)
    # A sentence that names no other card blames the first move alone.
    blamed = bad if "spent" in said else _Run(bad.start, bad.cards[:1])
    return (
        spent in set(bad.cards) - set(good.cards)
        and bad.start.rules.can_play(rank_of(card), on=rank_of(spent))
        and (set(waiting) == bad.left_like(card) if count else card in bad.left_like(card))
        and blamed.left_under(card) == count < good.left_under(card)
        and good.spare(card) > bad.spare(card)
    )


def _compares_columns(code: str, said: dict[str, Any], good: _Run, bad: _Run) -> bool:
    figures = said["count"], said["other"]
    match code:
        case "why_taller_twin":
            card, rival, before = good.cards[0], bad.cards[0], _Run(good.start, ())
            heights = before.height_at(card), before.height_at(rival)
            return card[0] == rival[0] and figures == heights and figures[0] > figures[1]
        case "why_openings":
            return figures == (good.openings, bad.openings) and figures[0] > figures[1]
        case "why_tallest":
            return figures == (good.tallest, bad.tallest) and figures[0] < figures[1]
        case "why_tall_column":
            heights = good.height_at(said["under"]), bad.height_at(said["under"])
            return figures == heights and figures[0] < figures[1] == bad.tallest
    raise ValueError(f"No check for {code}")


def _may_win(run: _Run) -> bool:
    return bool(run.cards) and _longest(run.start, run.cards[0]) == run.start.cards_left


def _longest(position: Position, first: Card) -> int:
    after = position.after(first)
    return 1 + max((_longest(after, card) for card in after.playable), default=0)
