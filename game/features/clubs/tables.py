"""A week's table, worked out from the members' daily scores."""

from bisect import bisect_left
from collections.abc import Mapping
from datetime import date, timedelta
from typing import Final, Literal, NamedTuple

from msgspec import Struct

from game.engine.rules import Rules
from game.features.clubs.model import WORST_STROKES, Club
from game.features.daily.scores import DayScore, Scores
from game.model import days

WEEK: Final = timedelta(days=7)


class Day(Struct, frozen=True, omit_defaults=True):
    """One member's daily. ``assisted`` is a finish that does not count."""

    state: Literal["open", "playing", "counted", "assisted", "missed"]
    # What it adds to the total. None until it has a result that counts, or is over.
    strokes: int | None = None
    cards_left: int | None = None
    # Whether the finish shown was made with no help.
    clean: bool = False


class Row(NamedTuple):
    player: str
    days: list[Day]
    total: int
    # None until a day has counted.
    place: int | None


_OPEN: Final = Day("open")
_PLAYING: Final = Day("playing")
_MISSED: Final = Day("missed", WORST_STROKES)


def sunday_of(monday: date) -> date:
    return monday + WEEK - days.ONE_DAY


def is_final(monday: date, now_ms: int) -> bool:
    return not days.is_sealed(sunday_of(monday), now_ms)


def day_from(score: DayScore, assisted_counts: bool) -> Day:
    # The best of all, where it ties with the clean one, is shown as clean.
    allowed = [score.clean, score.best if assisted_counts else None]
    if best := min(filter(None, allowed), key=lambda each: each.strokes, default=None):
        return Day(
            "counted", min(best.strokes, WORST_STROKES), best.cards_left, best is score.clean
        )
    if score.best:
        return Day("assisted", WORST_STROKES if score.is_over else None, score.best.cards_left)
    if score.is_over:
        return _MISSED
    return _PLAYING if score.state == "playing" else _OPEN


def counts_assisted(club: Club, monday: date) -> bool:
    """A week that is final keeps the rule that it was played under."""
    past = (week.assisted_counts for week in club.past_weeks if week.monday == monday)
    return next(past, club.assisted_counts)


def table(club: Club, scores: Mapping[str, Scores], monday: date, rules: Rules) -> list[Row]:
    """In order of place. A day still to play places as the worst score: waiting gains nothing."""
    dates, assisted = [monday + n * days.ONE_DAY for n in range(7)], counts_assisted(club, monday)
    weeks = {
        member.player: [day_from(scores[member.player][day, rules], assisted) for day in dates]
        for member in club.members
        if member.joined <= dates[-1]
    }
    worst_totals = {
        player: sum(WORST_STROKES if day.strokes is None else day.strokes for day in week)
        for player, week in weeks.items()
        if any(day.state == "counted" for day in week)
    }
    ranking = sorted(worst_totals.values())
    rows = [
        Row(
            player,
            week,
            total=sum(day.strokes or 0 for day in week),
            place=1 + bisect_left(ranking, worst_totals[player])
            if player in worst_totals
            else None,
        )
        for player, week in weeks.items()
    ]
    return sorted(rows, key=lambda row: row.place or len(rows) + 1)
