"""The daily's dates. Each begins and ends at the player's own midnight."""

import re
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import cache
from typing import Final
from zoneinfo import ZoneInfo, available_timezones, reset_tzpath

from game.model.errors import BadMessageError, NotAllowedError

# Use only the tzdata package, not the system's zones, so that all machines agree on midnight.
reset_tzpath(to=())
ZoneInfo.clear_cache()

GRACE_HOURS: Final = 2
FIRST_DAY: Final = date(2000, 1, 1)
ONE_DAY: Final = timedelta(days=1)

# Where each date begins first, and where it ends last.
FIRST_ZONE: Final = timezone(timedelta(hours=14))
LAST_ZONE: Final = timezone(timedelta(hours=-12))

HOUR_MS: Final = 3_600_000
DAY_MS: Final = 24 * HOUR_MS
GRACE_MS: Final = GRACE_HOURS * HOUR_MS
# Every zone's midnight falls on a multiple of this.
QUARTER_HOUR_MS: Final = HOUR_MS // 4


def day_of(now_ms: int, zone: tzinfo = UTC) -> date:
    return datetime.fromtimestamp(now_ms // 1000, zone).date()


def start_ms(day: date, zone: tzinfo = UTC) -> int:
    return int(datetime.combine(day, time(), zone).timestamp()) * 1000


def end_ms(day: date, zone: tzinfo = UTC) -> int:
    return start_ms(day + ONE_DAY, zone)


def ranked_until_ms(day: date, zone: tzinfo = UTC) -> int:
    return end_ms(day, zone) + GRACE_MS


def sealed_until_ms(day: date) -> int:
    """From then on, nobody anywhere can be ranked."""
    return ranked_until_ms(day, LAST_ZONE)


def is_sealed(day: date, now_ms: int) -> bool:
    return now_ms < sealed_until_ms(day)


def parse_zone(name: str | None) -> tzinfo:
    """An IANA time zone. Without a name, UTC."""
    if name is None:
        return UTC
    if name not in _zone_names():
        raise BadMessageError("unknown_zone")
    return ZoneInfo(name)


def parse_day(text: str | None, now_ms: int) -> date:
    """A date that has begun somewhere. Without a text, today by UTC."""
    if text is None:
        return day_of(now_ms)
    # fromisoformat alone would also take week numbers and dates without dashes.
    if not re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", text):
        raise BadMessageError("bad_date", example=day_of(now_ms))
    try:
        day = date.fromisoformat(text)
    except ValueError:
        raise BadMessageError("no_such_date", text=text) from None
    if day > day_of(now_ms, FIRST_ZONE):
        raise FutureDateError("date_not_begun")
    if day < FIRST_DAY:
        raise NotAllowedError("date_too_early", first=FIRST_DAY)
    return day


class FutureDateError(NotAllowedError):
    pass


@cache
def _zone_names() -> frozenset[str]:
    return frozenset(available_timezones())
