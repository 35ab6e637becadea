"""A daily's standing: the part that everyone sees, and one player's place in it.

The two are loaded apart, since a live page shares the first among all its watchers.
"""

from dataclasses import dataclass
from datetime import date
from typing import Any, Final

import msgspec

from game.daily.deals import difficulty
from game.daily.histogram import Bars
from game.daily.share import share_text
from game.engine.rules import Rules
from game.players import names
from game.store import players
from game.store.formats import DailyDeal, DayEntry
from game.store.leaderboards import BOARDS, Leaderboards, Neighbourhood, Row

TOP_ROWS: Final = 10
NEIGHBOURS: Final = 2

_NOT_PLAYED: Final = {"state": "new", "best": None, "share": None, "clean": None, "open": None}


@dataclass(frozen=True, slots=True)
class ShownRow:
    """A row, encoded once for all who will be sent it."""

    rank: int
    player: str
    for_others: msgspec.Raw
    for_its_player: msgspec.Raw


@dataclass(frozen=True, slots=True)
class Overview:
    day: date
    rules: Rules
    deal: DailyDeal
    revision: int
    summary: dict[str, Any]
    top: dict[str, list[ShownRow]]


@dataclass(frozen=True, slots=True)
class Place:
    you: msgspec.Raw
    nearby: dict[str, list[ShownRow]]


NO_PLACE: Final = Place(msgspec.Raw(msgspec.json.encode(_NOT_PLAYED)), {"clean": [], "open": []})


async def load_overview(day: date, rules: Rules, deal: DailyDeal) -> Overview:
    top = await Leaderboards(day, rules).top(TOP_ROWS)
    bars = Bars(deal.perfect)
    histogram: list[dict[str, Any]] = [
        {"label": label, "cleared": cleared, "clean": 0, "open": 0, "par": False}
        for label, cleared in bars.labels()
    ]
    histogram[bars.index(0, deal.par)]["par"] = True
    for (board, cards_left, score), count in top.tally.items():
        histogram[bars.index(cards_left, score)][board] += count
    summary = {
        "par": deal.par,
        "perfect": deal.perfect,
        "win_chance": deal.win_chance,
        "difficulty": difficulty(rules, deal.win_chance),
        "players": sum(bar["open"] for bar in histogram),
        "histogram": msgspec.Raw(msgspec.json.encode(histogram)),
    }
    return Overview(day, rules, deal, top.revision, summary, await _shown(top.rows))


async def load_place(overview: Overview, player_id: str) -> Place:
    day, rules, deal = overview.day, overview.rules, overview.deal
    entry = await players.day(player_id, day, rules)
    if entry is None or entry.counted_in is None:
        return NO_PLACE
    you: dict[str, Any] = {**_NOT_PLAYED, "state": _state(entry), "best": entry.best}
    nearby = NO_PLACE.nearby
    if entry.best:
        clean = entry.best == entry.best_clean
        you["share"] = share_text(day, rules, deal.par, entry.best, clean=clean)
        around = await Leaderboards(day, rules).around(player_id, NEIGHBOURS)
        you |= {board: _rank_view(around[board], player_id, deal) for board in BOARDS}
        nearby = await _shown({board: around[board].rows for board in BOARDS})
    return Place(msgspec.Raw(msgspec.json.encode(you)), nearby)


def standing_view(overview: Overview, place: Place, player_id: str) -> dict[str, Any]:
    standing = {**overview.summary, "you": place.you}
    for board in BOARDS:
        rows = overview.top[board]
        if nearby := place.nearby[board]:
            # The place may be a few seconds older than the top.
            on_top = {row.player for row in rows}
            rows = rows + [
                row for row in nearby if row.rank > TOP_ROWS and row.player not in on_top
            ]
        standing[board] = [
            row.for_its_player if row.player == player_id else row.for_others for row in rows
        ]
    return standing


def _state(entry: DayEntry) -> str:
    if entry.best is None:
        return "playing"
    return "stuck" if entry.best.cards_left else "won"


def _rank_view(around: Neighbourhood, player_id: str, deal: DailyDeal) -> dict[str, Any] | None:
    own = next((row for row in around.rows if row.player == player_id), None)
    if own is None:
        return None
    others = around.players - 1
    return {
        "rank": own.rank,
        "of": around.players,
        "percentile": 100 * (around.players - own.rank) // others if others else None,
        "bar": Bars(deal.perfect).index(own.result.cards_left, own.result.score),
    }


async def _shown(boards: dict[str, list[Row]]) -> dict[str, list[ShownRow]]:
    name_of = await names.look_up({row.player for rows in boards.values() for row in rows})
    return {
        board: [_shown_row(row, name_of[row.player]) for row in rows]
        for board, rows in boards.items()
    }


def _shown_row(row: Row, name: str) -> ShownRow:
    view = {
        "rank": row.rank,
        "name": name,
        "cards_left": row.result.cards_left,
        "score": row.result.score,
        "time_ms": row.result.time_ms,
    }
    theirs, yours = (msgspec.json.encode({**view, "you": you}) for you in (False, True))
    return ShownRow(row.rank, row.player, msgspec.Raw(theirs), msgspec.Raw(yours))
