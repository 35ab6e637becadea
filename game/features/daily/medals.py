"""A month's medal goes by the number of its dates with a daily cleared, on the day or later."""

from calendar import monthrange
from collections import Counter
from datetime import date
from typing import Final

from game.features.daily.summary import DateRange, latest_first

BRONZE_DAYS: Final = 10
SILVER_DAYS: Final = 20


def by_month(won: list[DateRange]) -> dict[str, dict[str, int | str | None]]:
    """For each month with a daily cleared, written as 2031-03."""
    counts = Counter(day.replace(day=1) for day in latest_first(won))
    return {
        f"{month:%Y-%m}": {"cleared": count, "medal": _medal(month, count)}
        for month, count in sorted(counts.items())
    }


def _medal(month: date, cleared: int) -> str | None:
    _, every_day = monthrange(month.year, month.month)
    fewest = {"gold": every_day, "silver": SILVER_DAYS, "bronze": BRONZE_DAYS}
    return next((medal for medal, days in fewest.items() if cleared >= days), None)
