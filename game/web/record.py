"""A player's record as the pages and the download show it."""

from typing import Any

from msgspec import Struct

from game.engine.levels import Level
from game.engine.rules import Rules
from game.model.player import Record, Stats, level_key
from game.players import ids, names
from game.players.caller import Caller
from game.players.listener import Listener
from game.store import players

_NO_RECORD = Record(since_ms=0)


class StatsView(Struct):
    played: int
    won: int
    streak: int
    best_streak: int
    best_score: int | None
    best_time_ms: int | None
    fewest_moves: int | None
    longest_chain: int | None


def stats_view(record: Record) -> dict[str, StatsView]:
    views = {}
    for rules in Rules:
        stats = record.stats.get(rules, Stats())
        views[rules.value] = StatsView(*(getattr(stats, name) for name in StatsView.__match_args__))
    return views


def record_view(record: Record, player_id: str) -> dict[str, Any]:
    bests = sorted((best.rules, best.holes, best.total) for best in record.round_bests)
    return {
        **stats_view(record),
        "recent": [
            {"rules": game.rules, "score": game.score, "won": game.won} for game in record.recent
        ],
        "round_bests": [{"rules": rules, "holes": n, "total": total} for rules, n, total in bests],
        "levels": {
            rules.value: {
                level.value: {"played": stats.played, "won": stats.won}
                for level in Level
                if (stats := record.stats.get(level_key(rules, level)))
            }
            for rules in Rules
        },
        "since_ms": record.since_ms,
        "imported_games": sum(source.games for source in record.sources if source.imported),
        "was_reset": record.was_reset,
        "owner": ids.owner_tag(player_id),
    }


async def load_record(caller: Caller) -> Record:
    player = await players.load(caller.services.redis, caller.player_id)
    return player.record if player else _NO_RECORD


async def progress_of(caller: Caller) -> dict[str, Any]:
    player = await players.load(caller.services.redis, caller.player_id)
    record = player.record if player else _NO_RECORD
    progress = {
        "name": names.shown(caller.player_id, player.name if player else None),
        "record": record_view(record, caller.player_id),
    }
    for listener in caller.services.listeners(Listener):
        progress |= await listener.progress(caller, record)
    return progress
