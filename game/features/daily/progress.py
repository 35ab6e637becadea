"""A player's dailies and day streaks as JSON, for the calendar, the statistics and the download."""

from datetime import tzinfo
from typing import Any

from game.features.daily import calendar, ranking, streaks
from game.features.daily.model import DayEntry
from game.model.player import Record
from game.players.caller import Caller


async def load(caller: Caller, record: Record | None, zone: tzinfo | None) -> dict[str, Any]:
    entries = await calendar.load_all(caller.services.redis, caller.player_id)
    played = [entry for entry in entries if streaks.counts_as_played(entry, record)]
    cleared = [entry for entry in entries if streaks.counts_as_cleared(entry, record)]
    now_ms = caller.services.now_ms()
    return {
        **({"still_open": ranking.still_open(entries, zone, now_ms)} if zone else {}),
        "played_streak": streaks.streak(played, zone, now_ms)._asdict(),
        "streak": streaks.streak(cleared, zone, now_ms)._asdict(),
        "days": [_day_view(entry, record) for entry in entries if entry.counted_in is not None],
    }


def _day_view(entry: DayEntry, record: Record | None) -> dict[str, Any]:
    return {
        "date": entry.date,
        "rules": entry.rules,
        "ranked": entry.ranked,
        "played_in_time": entry.played_in_time,
        "cleared_in_time": entry.cleared_ms is not None,
        "in_played_streak": streaks.counts_as_played(entry, record),
        "in_streak": streaks.counts_as_cleared(entry, record),
        "best": entry.best,
        "best_in_time": entry.best_in_time,
        "best_clean": entry.best_clean,
    }
