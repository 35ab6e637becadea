"""The handicap, its trend and the habits behind it, from graded games."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Final, NamedTuple

from game.engine.rules import Rules
from game.features.history.grades import Grade, GradeBook, Mistake
from game.features.history.model import Entry
from game.solver.answers import Habit

COUNTED_GAMES: Final = 20
HOLES: Final = 9
_TREND_POINTS: Final = 60
# An average of fewer games swings too far to show a trend.
_FEWEST_FOR_TREND: Final = 5


class Graded(NamedTuple):
    entry: Entry
    grade: Grade


class HabitCost(NamedTuple):
    habit: Habit
    # Over nine holes, like the handicap.
    strokes: float
    # The costliest first.
    mistakes: list[tuple[Entry, Mistake]]


def eligible(entries: Iterable[Entry], rules: Rules) -> list[Entry]:
    return [entry for entry in entries if entry.rules is rules and entry.unaided_line]


def counted(entries: Sequence[Entry]) -> list[Entry]:
    """The games that the handicaps are made of, newest first."""
    ids = {entry.game for rules in Rules for entry in eligible(entries, rules)[:COUNTED_GAMES]}
    return [entry for entry in entries if entry.game in ids]


def graded(entries: Iterable[Entry], book: GradeBook) -> list[Graded]:
    return [Graded(entry, grade) for entry in entries if (grade := book.of(entry)) is not None]


def strokes(costs: Iterable[float]) -> float:
    """Over nine holes, from what each game gave away. A card left is a stroke.

    >>> strokes([0.5, 1.5])
    9.0
    """
    return round(HOLES * fmean(costs), 1)


def trend(games: Sequence[Graded]) -> list[tuple[Entry, float]]:
    """The handicap after each of the latest games, oldest first. ``games`` is newest first."""
    costs = [game.grade.cost for game in games]
    latest = enumerate(games[: 1 - _FEWEST_FOR_TREND][:_TREND_POINTS])
    return [(game.entry, strokes(costs[at : at + COUNTED_GAMES])) for at, game in latest][::-1]


def habits(games: Sequence[Graded]) -> list[HabitCost]:
    """The costliest first."""
    found: defaultdict[Habit, list[tuple[Entry, Mistake]]] = defaultdict(list)
    for entry, grade in games:
        for mistake in grade.mistakes:
            if mistake.habit:
                found[mistake.habit].append((entry, mistake))
    costs = [
        HabitCost(
            habit,
            strokes([sum(mistake.cost for _, mistake in mistakes) / len(games)]),
            sorted(mistakes, key=lambda each: -each[1].cost),
        )
        for habit, mistakes in found.items()
    ]
    return sorted((cost for cost in costs if cost.strokes), key=lambda each: -each.strokes)
