"""A player's dailies and day streaks as JSON, for the calendar, the statistics and the download."""

from datetime import date, tzinfo
from itertools import islice
from typing import Any, Final

from game.engine.rules import DAILY_RULES
from game.features.daily import calendar, medals, ranking, streaks
from game.features.daily.model import DayEntry
from game.features.daily.summary import counts_as_cleared, counts_as_played, latest_first, up_to
from game.model import days
from game.model.player import Record
from game.players.caller import Caller

USUAL_DATES: Final = 31
MOST_DATES: Final = 100

# From the latest date that has begun anywhere, to the earliest on which a live streak can end.
_RECENT: Final = (5 + streaks.MOST_REST_DAYS) * days.ONE_DAY


async def load(
    caller: Caller,
    record: Record | None,
    zone: tzinfo | None,
    until: date = date.max,
    count: int = USUAL_DATES,
) -> dict[str, Any]:
    """``days`` has the latest ``count`` dates played, up to ``until``."""
    redis, player_id, now_ms = caller.services.redis, caller.player_id, caller.services.now_ms()
    latest = days.day_of(now_ms, days.FIRST_ZONE)
    summary = await calendar.load_summary(redis, player_id, record)
    recent = await calendar.load(redis, player_id, latest - _RECENT, latest)
    played = [entry for entry in recent if counts_as_played(entry, record)]
    cleared = [entry for entry in recent if counts_as_cleared(entry, record)]
    started = up_to(summary.started, latest)
    dates = sorted(islice(latest_first(up_to(started, until)), count))
    habit = streaks.streak(summary.played, played, zone, now_ms, streaks.MOST_REST_DAYS)
    clears = streaks.streak(summary.cleared, cleared, zone, now_ms)
    return {
        **(_today(habit, recent, played, zone, now_ms) if zone else {}),
        "played_streak": {"current": habit.current, "best": habit.best},
        "streak": {"current": clears.current, "best": clears.best},
        "rest_days": habit.rest_days,
        "rested": habit.rested,
        "dates_played": sum(each.days for each in started),
        "months": medals.by_month(up_to(summary.won, latest)),
        "days": day_views(await calendar.load_dates(redis, player_id, dates), record),
    }


def _today(
    habit: streaks.Streak, recent: list[DayEntry], played: list[DayEntry], zone: tzinfo, now_ms: int
) -> dict[str, Any]:
    today = days.day_of(now_ms, zone)
    started = {each.rules for each in recent if each.date == today and each.counted_in is not None}
    is_played, yesterday = any(each.date == today for each in played), today - days.ONE_DAY
    still_open = ranking.still_open(recent, zone, now_ms)
    # While yesterday can still be ranked, playing it may yet close the gap.
    may_be_mended = still_open or any(
        each.date == yesterday and each.can_be_ranked(now_ms) and each not in played
        for each in recent
    )
    return {
        "today": today,
        "now_ms": now_ms,
        "next_day_ms": days.end_ms(today, zone),
        "waiting": [rules for rules in DAILY_RULES if rules not in started],
        "still_open": still_open,
        "milestone": habit.current if is_played and streaks.is_milestone(habit.current) else None,
        "just_rested": yesterday if yesterday in habit.rested else None,
        "ended_streak": habit.ended if habit.current <= 1 and not may_be_mended else None,
    }


def day_views(entries: list[DayEntry], record: Record | None) -> list[dict[str, Any]]:
    return [
        {
            "date": entry.date,
            "rules": entry.rules,
            "opened_ms": entry.opened_ms,
            "imported": entry.imported,
            "ranked": entry.ranked,
            "skips_a_day": entry.skips_a_day,
            "played_in_time": entry.played_in_time,
            "cleared_in_time": entry.cleared_ms is not None,
            "in_played_streak": counts_as_played(entry, record),
            "in_streak": counts_as_cleared(entry, record),
            "best": entry.best,
            "best_in_time": entry.best_in_time,
            "best_clean": entry.best_clean,
        }
        for entry in entries
        if entry.counted_in is not None
    ]
