"""A daily's standing: the part that everyone sees, and one player's place in it.

The two are loaded apart, since a live page shares the first among all its watchers.
"""

from dataclasses import dataclass
from datetime import date
from typing import Final

from msgspec import Struct

from game.engine.messages import Message
from game.engine.rules import Rules
from game.features.daily import store
from game.features.daily.deals import difficulty
from game.features.daily.histogram import Bars
from game.features.daily.leaderboards import BOARDS, Leaderboards, Neighbourhood, Row
from game.features.daily.model import DailyDeal, DayEntry
from game.players import names
from game.store.client import RedisClient

TOP_ROWS: Final = 10
NEIGHBOURS: Final = 2


class RowView(Struct, frozen=True):
    rank: int
    name: names.Name
    cards_left: int
    score: int
    time_ms: int
    you: bool


class BarView(Struct):
    label: str
    cleared: bool
    clean: int = 0
    open: int = 0
    par: bool = False


class RankView(Struct, frozen=True):
    rank: int
    of: int
    percentile: int | None
    bar: int


class ResultView(Struct, frozen=True):
    cards_left: int
    score: int
    time_ms: int
    chains: tuple[int, ...]


class YouView(Struct, frozen=True):
    state: str = "new"
    best: ResultView | None = None
    share: Message | None = None
    clean: RankView | None = None
    open: RankView | None = None


class StandingView(Struct, kw_only=True):
    par: int
    perfect: int
    win_chance: float
    difficulty: str
    players: int
    histogram: list[BarView]
    you: YouView
    clean: list[RowView]
    open: list[RowView]


@dataclass(frozen=True, slots=True)
class NamedRow:
    player: str
    for_others: RowView
    for_its_player: RowView


@dataclass(frozen=True, slots=True)
class Overview:
    day: date
    rules: Rules
    deal: DailyDeal
    # Rises with every change to either leaderboard.
    revision: int
    histogram: list[BarView]
    # Each of these has the rows of each of BOARDS.
    top: tuple[tuple[NamedRow, ...], ...]


@dataclass(frozen=True, slots=True)
class Placing:
    """The default stands for anyone who has not played."""

    player: str = ""
    you: YouView = YouView()  # noqa: RUF009
    nearby: tuple[tuple[NamedRow, ...], ...] = ((), ())


async def load_overview(redis: RedisClient, day: date, rules: Rules, deal: DailyDeal) -> Overview:
    top, bars = await Leaderboards(redis, day, rules).top(TOP_ROWS), Bars(deal.perfect)
    histogram = [BarView(label, cleared) for label, cleared in bars.labels()]
    histogram[bars.index(0, deal.par)].par = True
    for (board, cards_left, score), count in top.tally.items():
        bar = histogram[bars.index(cards_left, score)]
        setattr(bar, board, getattr(bar, board) + count)
    return Overview(day, rules, deal, top.revision, histogram, await _named(redis, top.rows))


async def load_placing(redis: RedisClient, overview: Overview, player_id: str) -> Placing:
    day, rules, deal = overview.day, overview.rules, overview.deal
    entry = await store.load_entry(redis, player_id, day, rules)
    if entry is None or entry.counted_in is None:
        return Placing()
    if entry.best is None:
        return Placing(player_id, YouView("playing"))
    best, around = entry.best, await Leaderboards(redis, day, rules).around(player_id, NEIGHBOURS)
    you = YouView(
        "stuck" if best.cards_left else "won",
        ResultView(best.cards_left, best.score, best.time_ms, best.chains),
        _share(entry, deal),
        *(_rank_view(around[board], player_id, deal) for board in BOARDS),
    )
    nearby = await _named(redis, {board: around[board].rows for board in BOARDS})
    return Placing(player_id, you, nearby)


def standing_view(overview: Overview, placing: Placing) -> StandingView:
    clean, open_ = (
        _rows(top, nearby, placing.player)
        for top, nearby in zip(overview.top, placing.nearby, strict=True)
    )
    return StandingView(
        par=overview.deal.par,
        perfect=overview.deal.perfect,
        win_chance=overview.deal.win_chance,
        difficulty=difficulty(overview.rules, overview.deal.win_chance),
        players=sum(bar.open for bar in overview.histogram),
        histogram=overview.histogram,
        you=placing.you,
        clean=clean,
        open=open_,
    )


def _rows(top: tuple[NamedRow, ...], nearby: tuple[NamedRow, ...], viewer: str) -> list[RowView]:
    # The placing may be a few seconds older than the top.
    on_top = {row.player for row in top}
    below = (row for row in nearby if row.for_others.rank > TOP_ROWS and row.player not in on_top)
    return [
        row.for_its_player if row.player == viewer else row.for_others for row in (*top, *below)
    ]


def _share(entry: DayEntry, deal: DailyDeal) -> Message:
    assert entry.best
    return Message(
        "daily_share",
        day=entry.date,
        rules=entry.rules,
        par=deal.par,
        cards_left=entry.best.cards_left,
        score=entry.best.score,
        chains=entry.best.chains,
        clean=entry.best == entry.best_clean,
    )


def _rank_view(around: Neighbourhood, player_id: str, deal: DailyDeal) -> RankView | None:
    own = next((row for row in around.rows if row.player == player_id), None)
    if own is None:
        return None
    others = around.players - 1
    return RankView(
        rank=own.rank,
        of=around.players,
        percentile=100 * (around.players - own.rank) // others if others else None,
        bar=Bars(deal.perfect).index(own.result.cards_left, own.result.score),
    )


async def _named(
    redis: RedisClient, boards: dict[str, list[Row]]
) -> tuple[tuple[NamedRow, ...], ...]:
    name_of = await names.look_up(redis, {row.player for rows in boards.values() for row in rows})
    return tuple(
        tuple(_named_row(row, name_of[row.player]) for row in boards[board]) for board in BOARDS
    )


def _named_row(row: Row, name: names.Name) -> NamedRow:
    fields = (row.rank, name, row.result.cards_left, row.result.score, row.result.time_ms)
    return NamedRow(row.player, RowView(*fields, you=False), RowView(*fields, you=True))
