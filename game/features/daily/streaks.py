"""Day streaks, worked out from the calendar, since days can be played out of order."""

from collections.abc import Sequence
from datetime import date, tzinfo
from typing import NamedTuple

from game.features.daily import ranking
from game.features.daily.model import DayEntry
from game.model import days
from game.model.player import Record


class Streak(NamedTuple):
    current: int
    best: int


def counts_as_played(entry: DayEntry, record: Record | None) -> bool:
    in_record = (entry.counted_in or 0) >= _reset_ms(record)
    return (entry.played_in_time and in_record) or counts_as_cleared(entry, record)


def counts_as_cleared(entry: DayEntry, record: Record | None) -> bool:
    return entry.cleared_ms is not None and entry.cleared_ms >= _reset_ms(record)


def streak(counted: Sequence[DayEntry], zone: tzinfo | None, now_ms: int) -> Streak:
    """``counted`` is oldest first. With no zone, the player is where they last played."""
    run_to: dict[date, int] = {}
    for entry in counted:
        run = run_to.get(entry.date - days.ONE_DAY, 0)
        if not run and entry.skips_a_day:
            run = run_to.get(entry.date - 2 * days.ONE_DAY, 0)
        run_to[entry.date] = max(run + 1, run_to.get(entry.date, 0))
    if not run_to:
        return Streak(0, 0)
    last = counted[-1].date
    if zone:
        next_ends_ms = ranking.day_ends_ms(counted, last + days.ONE_DAY, zone)
    else:
        next_ends_ms = max(each.day_ends_ms for each in counted if each.date == last) + days.DAY_MS
    # A day that can still be ranked has not broken the streak yet.
    is_alive = now_ms < next_ends_ms + days.GRACE_MS
    return Streak(run_to[last] if is_alive else 0, max(run_to.values()))


def _reset_ms(record: Record | None) -> int:
    return record.since_ms if record and record.was_reset else 0
