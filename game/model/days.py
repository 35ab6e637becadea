"""The daily's days, which turn at midnight UTC."""

import re
from datetime import date, timedelta
from typing import Final

from game.model.errors import BadMessageError, NotAllowedError

GRACE_HOURS: Final = 2
FIRST_DAY: Final = date(2000, 1, 1)
ONE_DAY: Final = timedelta(days=1)

_EPOCH: Final = date(1970, 1, 1)
_HOUR_MS: Final = 3_600_000
_DAY_MS: Final = 24 * _HOUR_MS


def day_of(now_ms: int) -> date:
    return _EPOCH + timedelta(days=now_ms // _DAY_MS)


def start_ms(day: date) -> int:
    return (day - _EPOCH).days * _DAY_MS


def ranked_until_ms(day: date) -> int:
    return start_ms(day) + _DAY_MS + GRACE_HOURS * _HOUR_MS


def is_sealed(day: date, now_ms: int) -> bool:
    return now_ms < ranked_until_ms(day)


def parse_day(text: str | None, now_ms: int) -> date:
    """A day that can be played. Without a text, today."""
    today = day_of(now_ms)
    if text is None:
        return today
    # fromisoformat alone would also take week numbers and dates without dashes.
    if not re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", text):
        raise BadMessageError("bad_date", example=today)
    try:
        day = date.fromisoformat(text)
    except ValueError:
        raise BadMessageError("no_such_date", text=text) from None
    if day > today:
        raise NotAllowedError("future_date", today=today)
    if day < FIRST_DAY:
        raise NotAllowedError("date_too_early", first=FIRST_DAY)
    return day
