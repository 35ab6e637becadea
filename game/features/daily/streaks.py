"""Day streaks. Days can be played out of order, so they are worked out from ranges of dates."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, tzinfo
from typing import Final

from game.features.daily import ranking
from game.features.daily.model import DayEntry
from game.features.daily.summary import DateRange, up_to
from game.model import days

DAYS_FOR_A_REST_DAY: Final = 7
MOST_REST_DAYS: Final = 2


@dataclass(frozen=True, slots=True)
class EndedStreak:
    days: int
    last: date


@dataclass(slots=True)
class Streak:
    most_rest_days: int
    # In days played. A rest day keeps the streak, and adds nothing to it.
    current: int = 0
    best: int = 0
    rest_days: int = 0
    # The dates that rest days have covered, in this streak and in earlier ones.
    rested: list[date] = field(default_factory=list)
    # The latest streak that a gap has ended. A single day is no streak.
    ended: EndedStreak | None = None

    def play(self, count: int) -> None:
        earned = (self.current % DAYS_FOR_A_REST_DAY + count) // DAYS_FOR_A_REST_DAY
        self.rest_days = min(self.rest_days + earned, self.most_rest_days)
        self.current += count
        self.best = max(self.best, self.current)

    def miss(self, count: int, after: date) -> None:
        if count > self.rest_days:
            self.end(after)
        elif count > 0:
            self.rest_days -= count
            self.rested += [after + (n + 1) * days.ONE_DAY for n in range(count)]

    def end(self, last: date) -> None:
        self.ended = EndedStreak(self.current, last) if self.current > 1 else None
        self.current = self.rest_days = 0


def streak(
    ranges: Sequence[DateRange],
    recent: Sequence[DayEntry],
    zone: tzinfo | None,
    now_ms: int,
    most_rest_days: int = 0,
) -> Streak:
    """``recent`` has the last few days' entries that count, oldest first.

    With no zone, the player is where they last played.
    """
    latest = days.day_of(now_ms, days.FIRST_ZONE)
    whole = _up_to(ranges, latest, most_rest_days)
    # An entry made while the clock was ahead waits for its day.
    begun = [each for each in recent if (each.opened_ms or 0) <= now_ms + days.HOUR_MS]
    if not begun:
        if past := up_to(ranges, latest):
            whole.end(past[-1].last)
        return whole
    last = begun[-1].date
    if zone:
        next_ends_ms = ranking.day_ends_ms(begun, last + days.ONE_DAY, zone)
    else:
        next_ends_ms = max(each.day_ends_ms for each in begun if each.date == last) + days.DAY_MS
    found = _up_to(ranges, last, most_rest_days)
    found.best = whole.best
    # A day that can still be ranked has not been missed yet.
    found.miss(1 + (now_ms - next_ends_ms - days.GRACE_MS) // days.DAY_MS, last)
    return found


def is_milestone(length: int) -> bool:
    """
    >>> [length for length in range(400) if is_milestone(length)]
    [7, 14, 30, 50, 100, 200, 300, 365]
    """
    return length in (7, 14, 30, 50) or (length > 0 and 0 in (length % 100, length % 365))


def _up_to(ranges: Sequence[DateRange], last: date, most_rest_days: int) -> Streak:
    found, previous = Streak(most_rest_days), date.min
    for each in up_to(ranges, last):
        found.miss((each.first - previous).days - 1 - each.skips_a_day, previous)
        found.play(each.days)
        previous = each.last
    return found
