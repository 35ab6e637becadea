"""The history as JSON. docs/protocol.md lists the public fields."""

from typing import Any, Final

from game.engine.deals import COLUMN_CARDS, Deck
from game.engine.history import FROM_STOCK
from game.features.history import handicap, replays
from game.features.history.handicap import Form, HabitCost
from game.features.history.model import Entry, Mistake
from game.features.history.replay_store import Shared
from game.features.opponents import strokes
from game.features.opponents.views import opponent_view

_HABITS_SHOWN: Final = 3
_EXAMPLES_SHOWN: Final = 3


def game_view(entry: Entry, now_ms: int) -> dict[str, Any]:
    before_help = entry.line_before_help
    return {
        **_source_view(entry),
        **_time_view(entry, now_ms),
        "rules": entry.rules,
        "level": entry.level,
        "won": entry.won,
        "finished": entry.finished,
        "score": entry.score,
        "cards_left": entry.cards_left,
        "unaided": entry.unaided_line is not None,
        "moves_before_help": None if before_help is None else len(before_help),
        "first_attempt": not entry.repeat,
        "imported": entry.imported,
        "sealed": entry.is_sealed(now_ms),
        "cards_cost": entry.cost,
        "uncounted": entry.uncounted,
        "share": round(entry.share, 2),
    }


def moves_view(deck: Deck, line: str) -> dict[str, str]:
    """The cards that were never drawn are sorted, so this shows only what the player saw."""
    seen = COLUMN_CARDS + 1 + line.count(FROM_STOCK)
    return {"cards": " ".join((*deck[:seen], *sorted(deck[seen:]))), "line": line}


def export_view(entry: Entry, now_ms: int) -> dict[str, Any]:
    return {
        **game_view(entry, now_ms),
        **moves_view(entry.deck, entry.line),
        # As stored, since it may be the present clock that is wrong.
        "ended_ms": entry.ended_ms,
        "unaided_line": entry.unaided_line,
        "line_before_help": entry.line_before_help,
    }


def shared_view(shared: Shared, now_ms: int) -> dict[str, Any]:
    replay = shared.replay
    end = replays.history_of(replay).position
    return {
        "code": shared.code,
        "kind": replay.kind,
        "rules": replay.rules,
        "deal": replay.deal,
        "day": replay.day,
        "hole": replay.hole,
        "score": end.score,
        "cards_left": end.cards_left,
        "expires_ms": now_ms + shared.remaining_ms,
    }


def form_view(form: Form, now_ms: int) -> dict[str, Any]:
    """The handicap for one ruleset, and what it is made of."""
    games = handicap.latest(form.graded)
    value = handicap.strokes(games) if games else None
    like = None if value is None else strokes.nearest(value, games[0].rules)
    stronger = like and strokes.stronger_than(like)
    trend = [] if form.waiting else handicap.trend(form.graded)
    return {
        "handicap": value,
        "provisional": handicap.whole_games(games) < handicap.GAMES_TO_SETTLE,
        "plays_like": like and opponent_view(like),
        "next": stronger and opponent_view(stronger),
        "games": len(games),
        "grading": len(form.waiting),
        "trend": [{**_time_view(entry, now_ms), "handicap": value} for entry, value in trend],
        "habits": [_habit_view(each, now_ms) for each in handicap.habits(games)[:_HABITS_SHOWN]],
    }


def _source_view(entry: Entry) -> dict[str, Any]:
    return {
        "game": entry.game,
        "kind": entry.kind,
        "deal": entry.number,
        "date": entry.day,
        "hole": entry.hole,
    }


def _time_view(entry: Entry, now_ms: int) -> dict[str, Any]:
    is_dated = entry.is_dated(now_ms)
    ended_ms = entry.ended_ms if is_dated else min(entry.ended_ms, now_ms)
    return {"ended_ms": ended_ms, "dated": is_dated}


def _habit_view(cost: HabitCost, now_ms: int) -> dict[str, Any]:
    # Pointing at a move is the coach's help, which a daily that can still be ranked must not get.
    examples = _games_first([each for each in cost.mistakes if not each[0].is_sealed(now_ms)])
    return {
        "habit": cost.habit,
        "name": cost.habit.label,
        "tip": cost.habit.tip,
        "strokes": cost.strokes,
        "times": len(cost.mistakes),
        "examples": [_example_view(*each) for each in examples[:_EXAMPLES_SHOWN]],
    }


def _games_first(mistakes: list[tuple[Entry, Mistake]]) -> list[tuple[Entry, Mistake]]:
    """Each game's costliest goes ahead of any game's second, since a habit shows across games."""
    costliest = {entry.game: mistake for entry, mistake in reversed(mistakes)}
    return sorted(mistakes, key=lambda each: each[1] != costliest[each[0].game])


def _example_view(entry: Entry, mistake: Mistake) -> dict[str, Any]:
    return {**_source_view(entry), "move": mistake.after + 1, "cards_cost": mistake.cost}
