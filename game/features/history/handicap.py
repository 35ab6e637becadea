"""The handicap, its trend and the habits behind it, from graded games."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Final, NamedTuple

from game.engine.rules import Rules
from game.features.history.model import Entry, Mistake
from game.features.history.store import EntryReader, Group, Standing, place_of
from game.solver.answers import Habit

COUNTED_GAMES: Final = 20
HOLES: Final = 9
_TREND_POINTS: Final = 60
# An average of fewer games swings too far to show a trend.
_FEWEST_FOR_TREND: Final = 5


class Form(NamedTuple):
    """The games behind one ruleset's handicap. Each list is newest first."""

    # The last 20 that count, graded or not.
    counted: list[Entry]
    # As far back as the trend looks.
    graded: list[Entry]

    @property
    def waiting(self) -> list[Entry]:
        return [entry for entry in self.counted if entry.cost is None]


class HabitCost(NamedTuple):
    habit: Habit
    # Over nine holes, like the handicap.
    strokes: float
    # The costliest first.
    mistakes: list[tuple[Entry, Mistake]]


async def load_form(history: EntryReader, rules: Rules) -> Form:
    def groups(standing: Standing) -> list[Group]:
        return [Group(rules, won, standing) for won in (False, True)]

    # Read in this order, a game that is being graded is found twice, and is never missed.
    ungraded = await history.newest(groups(Standing.UNGRADED), COUNTED_GAMES)
    graded = await history.newest(groups(Standing.GRADED), _TREND_POINTS + COUNTED_GAMES - 1)
    by_game = {entry.game: entry for entry in (*ungraded, *graded[:COUNTED_GAMES])}
    return Form(sorted(by_game.values(), key=place_of, reverse=True)[:COUNTED_GAMES], graded)


async def load_counted(history: EntryReader) -> list[Entry]:
    """The games that all the handicaps are made of, newest first."""
    entries = [entry for rules in Rules for entry in (await load_form(history, rules)).counted]
    return sorted(entries, key=place_of, reverse=True)


def costs_of(entries: Iterable[Entry]) -> list[float]:
    return [entry.cost for entry in entries if entry.cost is not None]


def strokes(costs: Iterable[float]) -> float:
    """Over nine holes, from what each game gave away. A card left is a stroke.

    >>> strokes([0.5, 1.5])
    9.0
    """
    return round(HOLES * fmean(costs), 1)


def trend(games: Sequence[Entry]) -> list[tuple[Entry, float]]:
    """The handicap after each of the latest games, oldest first. ``games`` is newest first."""
    costs = costs_of(games)
    latest = enumerate(games[: 1 - _FEWEST_FOR_TREND][:_TREND_POINTS])
    return [(game, strokes(costs[at : at + COUNTED_GAMES])) for at, game in latest][::-1]


def habits(games: Sequence[Entry]) -> list[HabitCost]:
    """The costliest first."""
    found: defaultdict[Habit, list[tuple[Entry, Mistake]]] = defaultdict(list)
    for entry in games:
        for mistake in entry.mistakes:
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
