"""The history as JSON. docs/history.md lists the fields."""

from collections.abc import Sequence
from typing import Any, Final

from game.engine.deals import COLUMN_CARDS, Deck
from game.engine.history import FROM_STOCK
from game.engine.rules import Rules
from game.features.history import handicap
from game.features.history.grades import GradeBook, Mistake
from game.features.history.handicap import HabitCost
from game.features.history.model import Entry

_HABITS_SHOWN: Final = 3
_EXAMPLES_SHOWN: Final = 3


def game_view(entry: Entry, book: GradeBook, now_ms: int) -> dict[str, Any]:
    grade, sealed = book.of(entry), entry.is_sealed(now_ms)
    return {
        "game": entry.game,
        "kind": entry.kind,
        "rules": entry.rules,
        "deal": entry.number,
        "date": entry.day,
        "hole": entry.hole,
        "won": entry.won,
        "finished": entry.finished,
        "score": entry.score,
        "cards_left": entry.cards_left,
        "ended_ms": entry.ended_ms,
        "unaided": entry.unaided_line is not None,
        "sealed": sealed,
        "cards_cost": None if grade is None else grade.cost,
    }


def moves_view(deck: Deck, line: str) -> dict[str, str]:
    """The cards that were never drawn are sorted, so this shows only what the player saw."""
    seen = COLUMN_CARDS + 1 + line.count(FROM_STOCK)
    return {"cards": " ".join((*deck[:seen], *sorted(deck[seen:]))), "line": line}


def export_view(entry: Entry) -> dict[str, str | None]:
    return {**moves_view(entry.deck, entry.line), "unaided_line": entry.unaided_line}


def form_view(
    entries: Sequence[Entry], book: GradeBook, rules: Rules, now_ms: int
) -> dict[str, Any]:
    """The handicap for one ruleset, and what it is made of."""
    eligible = handicap.eligible(entries, rules)
    counted = eligible[: handicap.COUNTED_GAMES]
    games = handicap.graded(counted, book)
    is_complete = len(games) == len(counted)
    trend = handicap.trend(handicap.graded(eligible, book)) if is_complete else []
    return {
        "handicap": handicap.strokes(game.grade.cost for game in games) if games else None,
        "games": len(games),
        "grading": len(counted) - len(games),
        "trend": [{"ended_ms": entry.ended_ms, "handicap": value} for entry, value in trend],
        "habits": [_habit_view(each, now_ms) for each in handicap.habits(games)[:_HABITS_SHOWN]],
    }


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
    return {
        "game": entry.game,
        "kind": entry.kind,
        "deal": entry.number,
        "date": entry.day,
        "hole": entry.hole,
        "move": mistake.after + 1,
        "cards_cost": mistake.cost,
    }
