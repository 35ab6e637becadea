"""Day streaks. Days can be played out of order, so they are worked out from ranges of dates."""

from collections.abc import Sequence
from datetime import date, tzinfo
from typing import NamedTuple

from game.features.daily import ranking
from game.features.daily.model import DayEntry
from game.features.daily.summary import DateRange, up_to
from game.model import days


class Streak(NamedTuple):
    current: int
    best: int


def streak(
    ranges: Sequence[DateRange], recent: Sequence[DayEntry], zone: tzinfo | None, now_ms: int
) -> Streak:
    """``recent`` has the last few days' entries that count, oldest first.

    With no zone, the player is where they last played.
    """
    latest = days.day_of(now_ms, days.FIRST_ZONE)
    best = max(_lengths(ranges, latest), default=0)
    # An entry made while the clock was ahead waits for its day.
    begun = [each for each in recent if (each.opened_ms or 0) <= now_ms + days.HOUR_MS]
    if not begun:
        return Streak(0, best)
    last = begun[-1].date
    if zone:
        next_ends_ms = ranking.day_ends_ms(begun, last + days.ONE_DAY, zone)
    else:
        next_ends_ms = max(each.day_ends_ms for each in begun if each.date == last) + days.DAY_MS
    # A day that can still be ranked has not broken the streak yet.
    is_alive = now_ms < next_ends_ms + days.GRACE_MS
    return Streak([0, *_lengths(ranges, last)][-1] if is_alive else 0, best)


def _lengths(ranges: Sequence[DateRange], last: date) -> list[int]:
    """The length of the streak at the end of each range, up to a date."""
    lengths: list[int] = []
    ended = date.min
    for each in up_to(ranges, last):
        goes_on = each.skips_a_day and (each.first - ended).days == 2
        lengths.append(each.days + (lengths[-1] if goes_on else 0))
        ended = each.last
    return lengths
