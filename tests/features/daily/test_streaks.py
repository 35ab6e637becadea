from datetime import date, datetime

import pytest

from game.features.daily import streaks


@pytest.mark.parametrize(
    ("cleared", "now", "current", "best"),
    [
        ("", "2027-03-01T12:00Z", 0, 0),
        ("2027-02-28 2027-03-01", "2027-03-01T12:00Z", 2, 2),
        ("2028-02-28 2028-03-01", "2028-03-01T12:00Z", 1, 1),
        ("2028-02-28 2028-02-29 2028-03-01", "2028-03-02T23:59Z", 3, 3),
        ("2027-12-30 2027-12-31", "2028-01-02T01:59Z", 2, 2),
        ("2027-12-30 2027-12-31", "2028-01-02T02:00Z", 0, 2),
        ("2027-12-30 2027-12-31", "2028-01-02T15:59+14:00", 2, 2),
        ("2027-12-30 2027-12-31", "2028-01-01T14:00-12:00", 0, 2),
        ("2027-03-26 2027-03-27 2027-03-28 2027-03-30", "2027-03-30T00:00Z", 1, 3),
    ],
)
def test_streaks_follow_utc_days(cleared, now, current, best):
    days = set(map(date.fromisoformat, cleared.split()))
    now_ms = int(datetime.fromisoformat(now).timestamp() * 1000)

    assert (streaks.current(days, now_ms), streaks.best(days)) == (current, best)
