"""A player's record as the pages and the download show it."""

from typing import Any

from msgspec.structs import asdict

from game import clock
from game.daily import streaks
from game.engine.rules import Rules
from game.players import names
from game.store import players
from game.store.formats import DayEntry, Record, RoundEntry, Stats

_NO_RECORD = Record(since_ms=0)


def stats_view(record: Record) -> dict[str, Any]:
    return {rules.value: asdict(record.stats.get(rules, Stats())) for rules in Rules}


def record_view(record: Record) -> dict[str, Any]:
    return {
        **stats_view(record),
        "recent": [
            {"rules": game.rules, "score": game.score, "won": game.won} for game in record.recent
        ],
        "round_bests": sorted(record.round_bests, key=lambda best: (best.rules, best.holes)),
        "since_ms": record.since_ms,
        "was_reset": record.was_reset,
    }


async def stats_of(player_id: str) -> dict[str, Any]:
    player = await players.load(player_id)
    return stats_view(player.record if player else _NO_RECORD)


async def progress_of(player_id: str) -> dict[str, Any]:
    player = await players.load(player_id)
    record = player.record if player else _NO_RECORD
    days = await players.days(player_id)
    cleared = streaks.cleared_days(days, since_ms=record.since_ms if record.was_reset else 0)
    return {
        "name": (player and player.name) or names.generated(player_id),
        "record": record_view(record),
        "streak": {
            "current": streaks.current(cleared, clock.now_ms()),
            "best": streaks.best(cleared),
        },
        "days": [_day_view(entry) for entry in days if entry.counted_in is not None],
        "rounds": [_round_view(entry) for entry in await players.rounds(player_id)],
    }


def _day_view(entry: DayEntry) -> dict[str, Any]:
    return {
        "date": entry.date,
        "rules": entry.rules,
        "ranked": entry.ranked,
        "cleared_in_time": entry.cleared_ms is not None,
        "best": entry.best,
        "best_clean": entry.best_clean,
    }


def _round_view(entry: RoundEntry) -> dict[str, Any]:
    return {
        "round": entry.round,
        "rules": entry.rules,
        "holes": entry.holes,
        "strokes": entry.strokes,
        "expires_ms": entry.expires_ms,
    }
