"""Day streaks, worked out from the results: the grace period can bring those out of order."""

from collections.abc import Iterable
from datetime import date

from game.features.daily.model import DayEntry
from game.model.days import ONE_DAY, day_of, is_sealed


def cleared_days(entries: Iterable[DayEntry], since_ms: int) -> set[date]:
    return {
        entry.date
        for entry in entries
        if entry.cleared_ms is not None and entry.cleared_ms >= since_ms
    }


def current(cleared: set[date], now_ms: int) -> int:
    """A day that can still be ranked has not broken the streak yet."""
    day = day_of(now_ms)
    while day not in cleared and is_sealed(day, now_ms):
        day -= ONE_DAY
    return _run_ending(day, cleared)


def best(cleared: set[date]) -> int:
    ends = (day for day in cleared if day + ONE_DAY not in cleared)
    return max((_run_ending(day, cleared) for day in ends), default=0)


def _run_ending(day: date, cleared: set[date]) -> int:
    length = 0
    while day - length * ONE_DAY in cleared:
        length += 1
    return length
