"""Whether a daily can be ranked, and until when, for a player who may have changed zone."""

from collections.abc import Iterable, Sequence
from datetime import UTC, date, tzinfo
from typing import Final

from msgspec.structs import replace

from game.engine.rules import Rules
from game.features.daily.model import DayEntry
from game.model import days

# How far back the entries go that bear on a date.
LOOK_BACK: Final = 2 * days.ONE_DAY

# Daylight saving moves midnight by no more than this. Anything more is travel.
_CLOCK_CHANGE_MS: Final = 2 * days.HOUR_MS


def entry_on_opening(
    entries: Sequence[DayEntry], day: date, rules: Rules, zone: tzinfo | None, now_ms: int
) -> DayEntry:
    """The entry as it stands once the player opens that daily. With no zone, days are UTC's."""
    ends_ms = day_ends_ms(entries, day, zone)
    is_its_day = now_ms < ends_ms
    entry = next((each for each in entries if (each.date, each.rules) == (day, rules)), None)
    if entry and entry.imported and is_its_day:
        # A download costs nobody today's deal. Only what is played here from now on is ranked.
        opened = replace(entry, imported=False, ranked=True, opened_ms=now_ms, day_ends_ms=ends_ms)
        return replace(opened, best_in_time=None, best_clean=None)
    if entry is None:
        day_before = day - days.ONE_DAY
        was_cut_short = zone is not None and now_ms < days.GRACE_MS + (
            _end_before_travel(entries, day_before, zone) or 0
        )
        return DayEntry(
            date=day,
            rules=rules,
            opened_ms=now_ms,
            ranked=is_its_day,
            day_ends_ms=ends_ms,
            skips_a_day=is_its_day and was_cut_short,
        )
    if now_ms < entry.day_ends_ms <= (entry.opened_ms or 0):
        # It seemed to be opened too late only because the clock was ahead.
        return replace(entry, opened_ms=now_ms, ranked=True)
    # A move west lengthens the day. It never reopens one, which may have been played on unranked.
    if zone and entry.can_be_ranked(now_ms) and ends_ms > entry.day_ends_ms:
        return replace(entry, day_ends_ms=ends_ms)
    return entry


def still_open(entries: Sequence[DayEntry], zone: tzinfo, now_ms: int) -> date | None:
    """Yesterday, if travel cut it short and the player has not played it."""
    day = days.day_of(now_ms, zone) - days.ONE_DAY
    is_played = any(each.date == day and each.counted_in is not None for each in entries)
    return day if not is_played and now_ms < day_ends_ms(entries, day, zone) else None


def day_ends_ms(entries: Iterable[DayEntry], day: date, zone: tzinfo | None) -> int:
    """A move east would cut a date short, or skip it, so it ends as it would have at home."""
    return (zone and _end_before_travel(entries, day, zone)) or days.end_ms(day, zone or UTC)


def _end_before_travel(entries: Iterable[DayEntry], day: date, zone: tzinfo) -> int | None:
    """When the date ends where the one before was played, if that is well to the west."""
    day_before = day - days.ONE_DAY
    played = (each for each in entries if each.played_in_time and not each.imported)
    ends = (each.day_ends_ms for each in played if each.date == day_before)
    end_ms = max(ends, default=0) + days.DAY_MS
    return end_ms if end_ms > days.end_ms(day, zone) + _CLOCK_CHANGE_MS else None
