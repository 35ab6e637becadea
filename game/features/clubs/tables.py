"""A week's tables, worked out from the members' daily scores."""

from bisect import bisect_left
from collections.abc import Mapping
from datetime import date
from typing import Final

from game.engine.rules import DAILY_RULES, Rules
from game.features.clubs.model import WORST_STROKES, Club, Day, Member, Row, Week, sunday_of
from game.features.daily.calendar import dates_from
from game.features.daily.scores import DayScore, Scores
from game.model import days

_OPEN: Final = Day("open")
_PLAYING: Final = Day("playing")
_MISSED: Final = Day("missed", WORST_STROKES)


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


def week(club: Club, scores: Mapping[str, Scores], monday: date, now_ms: int) -> Week:
    dates, assisted = dates_from(monday, sunday_of(monday)), club.counts_assisted(monday)
    # A clock that is behind must leave nobody out of the present week.
    has_all = dates[-1] >= days.day_of(now_ms, days.FIRST_ZONE)

    def days_of(member: Member, rules: Rules) -> list[Day]:
        return [day_from(scores[member.player][day, rules], assisted) for day in dates]

    def table(rules: Rules) -> list[Row]:
        weeks = {
            each.number: days_of(each, rules)
            for each in club.members
            if has_all or each.joined <= dates[-1]
        }
        for each in club.former:
            stays = each.joined <= dates[-1] and monday <= each.last_week
            if stays and _has_counted(played := days_of(each, rules)):
                weeks[each.number] = played
        given = club.allowances.get(monday, {})
        return _placed(weeks, {member: each[rules] for member, each in given.items()})

    tables = {rules: table(rules) for rules in DAILY_RULES}
    return Week(monday=monday, assisted_counts=assisted, tables=tables)


def _placed(weeks: Mapping[int, list[Day]], allowances: Mapping[int, int]) -> list[Row]:
    """In order of place. A day still to play places as the worst score: waiting gains nothing."""
    worst_totals = {
        member: sum(WORST_STROKES if day.strokes is None else day.strokes for day in week)
        - allowances.get(member, 0)
        for member, week in weeks.items()
        if _has_counted(week)
    }
    ranking = sorted(worst_totals.values())
    places = {member: 1 + bisect_left(ranking, total) for member, total in worst_totals.items()}
    rows = [
        Row(
            member,
            week,
            sum(day.strokes or 0 for day in week),
            places.get(member),
            allowances.get(member),
        )
        for member, week in weeks.items()
    ]
    return sorted(rows, key=lambda row: row.place or len(rows) + 1)


def _has_counted(week: list[Day]) -> bool:
    return any(day.state == "counted" for day in week)
