"""A folder of backups: their order, and which of the automatic ones to keep."""

import contextlib
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime
from pathlib import Path

from golfsite.backup import archive
from golfsite.errors import SetupError

DAILY = 7
WEEKLY = 4
AUTOMATIC_PATTERN = "golf-*-auto*.backup"


@dataclass(frozen=True)
class Backup:
    path: Path
    header: archive.Header

    @property
    def day(self) -> date:
        return datetime.fromtimestamp(self.header.made_ms / 1000, UTC).date()


def backups(folder: Path, pattern: str = "*.backup") -> list[Backup]:
    """Those whose header can be read, oldest first."""
    found = []
    for path in folder.glob(pattern):
        with contextlib.suppress(SetupError, OSError):
            found.append(Backup(path, archive.read_header(path)))
    return sorted(found, key=lambda each: (each.header.sequence, each.header.made_ms))


def next_sequence(folder: Path) -> int:
    return 1 + max((each.header.sequence for each in backups(folder)), default=0)


def dated_name(now_ms: int, suffix: str = "") -> str:
    return f"golf-{datetime.fromtimestamp(now_ms / 1000, UTC):%Y%m%dT%H%M%SZ}{suffix}.backup"


def superseded(oldest_first: Sequence[Backup]) -> list[Backup]:
    """All but the newest, the first of each of the last 7 days, and the first of 4 earlier weeks.

    Only days and weeks that have a backup count, so neither a pause nor a wrong date deletes more
    than one. A day's first backup is the one from before any upgrade on that day.
    """
    with_players = [each for each in oldest_first if not each.header.is_empty]
    days = _first_of_each(with_players, lambda each: each.day)
    weeks = _first_of_each(days[:-DAILY], lambda each: each.day.isocalendar()[:2])
    kept = [*weeks[-WEEKLY:], *days[-DAILY:], *oldest_first[-1:]]
    return [each for each in oldest_first if each not in kept]


def _first_of_each(backups: Sequence[Backup], period: Callable[[Backup], Hashable]) -> list[Backup]:
    firsts: dict[Hashable, Backup] = {}
    for each in backups:
        firsts.setdefault(period(each), each)
    return list(firsts.values())
