"""Which dates a player has played, as ranges, so that no page needs the whole calendar."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from typing import ClassVar, Self

from msgspec import Struct, field

from game.features.daily.model import BEFORE_A_RESET, DayEntry
from game.model.days import ONE_DAY
from game.model.documents import Document
from game.model.player import Record


class DateRange(Struct, array_like=True, forbid_unknown_fields=True):
    first: date
    last: date
    # Travel took the date before ``first`` from the player, so missing it ends no streak.
    skips_a_day: bool = False

    @property
    def days(self) -> int:
        return (self.last - self.first).days + 1


class Summary(Document, kw_only=True):
    """It follows from the calendar's entries, and ``of`` makes it again. Each list is in order."""

    FORMAT: ClassVar[int] = 1
    IS_BINARY: ClassVar[bool] = True

    # Dates with a first move, at any time.
    started: list[DateRange] = field(default_factory=list)
    # Dates with a daily cleared, at any time.
    won: list[DateRange] = field(default_factory=list)
    # The dates of the two streaks, since this reset of the statistics.
    reset_ms: int = 0
    played: list[DateRange] = field(default_factory=list)
    cleared: list[DateRange] = field(default_factory=list)

    @classmethod
    def of(cls, entries: Sequence[DayEntry], record: Record | None) -> Self:
        summary = cls()
        summary.add(entries, record)
        return summary

    def add(self, entries: Sequence[DayEntry], record: Record | None) -> None:
        self.apply_reset(record)
        self.started = _with_dates(self.started, (e for e in entries if e.counted_in is not None))
        self.won = _with_dates(self.won, (e for e in entries if e.best and not e.best.cards_left))
        self.played = _with_dates(self.played, (e for e in entries if counts_as_played(e, record)))
        self.cleared = _with_dates(
            self.cleared, (e for e in entries if counts_as_cleared(e, record))
        )

    def apply_reset(self, record: Record | None) -> None:
        if self.reset_ms != _reset_ms(record):
            self.reset_ms, self.played, self.cleared = _reset_ms(record), [], []


def counts_as_played(entry: DayEntry, record: Record | None) -> bool:
    return (entry.played_in_time and _is_in(record, entry)) or counts_as_cleared(entry, record)


def counts_as_cleared(entry: DayEntry, record: Record | None) -> bool:
    if entry.cleared_ms is None or entry.counted_in == BEFORE_A_RESET:
        return False
    # A game won before a reset stays in the old record, even if it is cleared again afterwards.
    return _is_in(record, entry) or entry.cleared_ms >= _reset_ms(record)


def up_to(ranges: Iterable[DateRange], last: date) -> list[DateRange]:
    return [
        DateRange(each.first, min(each.last, last), each.skips_a_day)
        for each in ranges
        if each.first <= last
    ]


def latest_first(ranges: list[DateRange]) -> Iterator[date]:
    return (each.last - back * ONE_DAY for each in reversed(ranges) for back in range(each.days))


def _with_dates(ranges: list[DateRange], entries: Iterable[DayEntry]) -> list[DateRange]:
    added = (DateRange(entry.date, entry.date, entry.skips_a_day) for entry in entries)
    merged: list[DateRange] = []
    for each in sorted([*ranges, *added], key=lambda each: (each.first, not each.skips_a_day)):
        if merged and (each.first - merged[-1].last).days <= 1:
            merged[-1].last = max(merged[-1].last, each.last)
        else:
            merged.append(each)
    return merged


def _is_in(record: Record | None, entry: DayEntry) -> bool:
    return (entry.counted_in or 0) >= _reset_ms(record)


def _reset_ms(record: Record | None) -> int:
    return record.since_ms if record and record.was_reset else 0
