"""The handicap, its trend and the habits behind it, from graded games."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Final, NamedTuple

from game.engine.deals import COLUMN_CARDS
from game.engine.levels import Level
from game.engine.rules import Rules
from game.features.history.model import Entry, Mistake
from game.features.history.store import EntryReader, Group, Standing, place_of
from game.solver.answers import Habit

# In whole games. One that was given up, or went on with help, is a part of one.
COUNTED_GAMES: Final = 20
GAMES_TO_SETTLE: Final = 10
_MOST_ENTRIES: Final = 40
HOLES: Final = 9
_TREND_POINTS: Final = 60
# An average of fewer games swings too far to show a trend.
_FEWEST_FOR_TREND: Final = 5
# The stakes that weigh as one game. With these, simple players get the strokes that they really
# give away on shuffled deals, as the opponents do.
USUAL_STAKES: Final = {Rules.CLASSIC: 4.7, Rules.RELAXED: 5.0, Rules.STRICT: 5.0}
# An Easy deal is picked because ordinary choices work out on it, which its stakes do not show.
_EASY_WEIGHT: Final = 0.88
# So that one slip in a game with few choices does not give an absurd handicap.
_FEWEST_GAMES: Final = 0.5


class Form(NamedTuple):
    """The games behind one ruleset's handicap. Each list is newest first."""

    # The latest that count, graded or not.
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
    ungraded = await history.newest(groups(Standing.UNGRADED), _MOST_ENTRIES)
    graded = await history.newest(groups(Standing.GRADED), _TREND_POINTS + COUNTED_GAMES - 1)
    by_game = {entry.game: entry for entry in (*ungraded, *graded)}
    return Form(latest(sorted(by_game.values(), key=place_of, reverse=True)), graded)


async def load_counted(history: EntryReader) -> list[Entry]:
    """The games that all the handicaps are made of, newest first."""
    entries = [entry for rules in Rules for entry in (await load_form(history, rules)).counted]
    return sorted(entries, key=place_of, reverse=True)


def latest(games: Sequence[Entry]) -> list[Entry]:
    """Those that one handicap is made of. ``games`` is newest first."""
    total = 0.0
    for count, game in enumerate(games[:_MOST_ENTRIES], 1):
        total += game.share
        if total >= COUNTED_GAMES:
            return list(games[:count])
    return list(games[:_MOST_ENTRIES])


def whole_games(games: Sequence[Entry]) -> float:
    return sum(game.share for game in games)


def strokes(games: Sequence[Entry], cards: float | None = None) -> float:
    """What graded games gave away, or ``cards`` of it, as strokes over nine shuffled holes.

    Choices matter several times as much on a Hard deal as on an Easy one, so each game weighs as
    much as was at stake in it. That is golf's slope, worked out for each game.
    """
    cards = sum(game.cost or 0 for game in games) if cards is None else cards
    a_hole = cards / max(sum(map(_weight, games)), _FEWEST_GAMES)
    # A small weight can make this more than the cards that there are to leave.
    return round(HOLES * min(a_hole, float(COLUMN_CARDS)), 1)


def _weight(game: Entry) -> float:
    if game.stakes is None:
        return game.share
    weight = game.stakes / USUAL_STAKES[game.rules]
    return weight * _EASY_WEIGHT if game.level is Level.EASY else weight


def trend(games: Sequence[Entry]) -> list[tuple[Entry, float]]:
    """The handicap after each of the latest games, oldest first. ``games`` is newest first."""
    points = enumerate(games[: 1 - _FEWEST_FOR_TREND][:_TREND_POINTS])
    return [(game, strokes(latest(games[at:]))) for at, game in points][::-1]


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
            strokes(games, sum(mistake.cost for _, mistake in mistakes)),
            sorted(mistakes, key=lambda each: -each[1].cost),
        )
        for habit, mistakes in found.items()
    ]
    return sorted((cost for cost in costs if cost.strokes), key=lambda each: -each.strokes)
