"""Check a reason's fact by playing and counting with the engine. It shares no solver code."""

from dataclasses import replace
from functools import reduce
from typing import Any

from game.engine.cards import Card, rank_of
from game.engine.messages import Message
from game.engine.position import DRAW, Position

Cards = tuple[Card, ...]


def holds(fact: Message, position: Position, better: Cards, worse: Cards) -> bool:
    """Whether each card and figure in the fact is right, and it tells the two runs apart."""
    said: dict[str, Any] = dict(fact.params)
    good, bad = (reduce(Position.after, run, position) for run in (better, worse))
    gained, kept = set(better) - set(worse), set(worse) - set(better)
    if "rival" in said and worse[:1] != (said["rival"],):
        return False
    match fact.code:
        case "why_wins":
            checks = [said["count"] == len(better), not good.cards_left, bad.cards_left > 0]
        case "why_before_drawing":
            checks = [not worse, said["run"] == better != ()]
        case "why_longer" | "why_uncovers_run":
            most = 1 + _most(replace(position.after(worse[0]), stock=()))
            checks = [said["run"] == better, len(better) > said["most"] == most]
            checks += ["under" not in said or _cover(position, said["under"]) in gained]
        case "why_ending" | "why_last_draw":
            most = bool(worse) + _most(position.after(worse[0] if worse else DRAW))
            later = said["run"][len(better) :]
            checks = [
                len(position.stock) <= 1,
                said["run"][: len(better)] == better,
                not later or _plays_after(good, said["drawn"], later),
                len(said["run"]) > said["then"].params["most"] == most,
            ]
        case "why_uncovers" | "why_keeps_link":
            card = said.get("under") or said["spent"]
            checks = [
                card in kept if "spent" in said else _cover(position, card) in gained,
                card in said["run"] and _plays_after(good, said["drawn"], said["run"]),
            ]
        case "why_uncovers_play":
            checks = [_cover(position, said["under"]) in gained, bool(said["draws"])]
            checks += [_plays_after(good, drawn, (said["under"],)) for drawn in said["draws"]]
        case "why_keeps" | "why_keeps_last" | "why_keeps_scarce":
            checks = [said["spent"] in kept] + [
                said["spent"] in _to_play_on(good, card)
                and card in _in_columns(good)
                and len(_to_play_on(bad, card)) == said["count"]
                for card in said["waiting"]
            ]
        case "why_strands" | "why_hard_card":
            checks = [said["hard"] in gained, len(_to_play_on(bad, said["hard"])) == said["count"]]
        case "why_digs":
            depths = [_column(position, said[name]).index(said[name]) for name in ("card", "spent")]
            checks = [said["card"] in gained, said["spent"] in kept, depths[0] > depths[1]]
            checks += [depths == [said["count"], said["other"]]]
        case "why_digs_for" | "why_uncovers_hard":
            checks = [
                (_cover(good, said["hard"]) is None) == (fact.code == "why_uncovers_hard"),
                bool(gained & set(_column(position, said["hard"]))),
                len(_to_play_on(good, said["hard"])) == said["count"],
            ]
        case code:
            raise ValueError(f"No check for {code}")
    return all(checks)


def _in_columns(position: Position) -> list[Card]:
    return [card for column in position.columns for card in column]


def _column(position: Position, card: Card) -> Cards:
    return next(column for column in position.columns if card in column)


def _cover(position: Position, card: Card) -> Card | None:
    column = _column(position, card)
    return next(iter(column[column.index(card) + 1 :]), None)


def _to_play_on(position: Position, card: Card) -> list[Card]:
    cards = [*_in_columns(position), *position.stock]
    return [each for each in cards if position.rules.can_play(rank_of(card), on=rank_of(each))]


def _plays_after(position: Position, drawn: Card, run: Cards) -> bool:
    if drawn not in position.stock:
        return False
    position = replace(position, waste=drawn)
    for card in run:
        if card not in position.playable:
            return False
        position = position.after(card)
    return True


def _most(position: Position) -> int:
    """The most cards that can still be cleared, knowing the stock."""
    counts = [1 + _most(position.after(card)) for card in position.playable]
    if position.stock and position.cards_left:
        counts.append(_most(position.after(DRAW)))
    return max(counts, default=0)
