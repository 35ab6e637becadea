"""A daily's standing: the part that everyone sees, and one player's place in it.

The two are loaded apart, since a live page shares the first among all its watchers.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, tzinfo
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from game.engine.messages import Message
from game.engine.rules import Rules
from game.features.daily import calendar, ranking, store
from game.features.daily.deals import difficulty
from game.features.daily.histogram import Bars
from game.features.daily.leaderboards import BOARDS, Leaderboards, Neighbourhood, Row
from game.features.daily.model import DailyDeal, DayEntry
from game.features.daily.opponents import OpponentResults
from game.features.daily.replies import (
    BarView,
    OpponentView,
    OwnRanks,
    RankView,
    ResultView,
    RowView,
    StandingView,
    YouView,
)
from game.model.result import Result
from game.players import names
from game.players.services import Services

TOP_ROWS: Final = 10
NEIGHBOURS: Final = 2


@dataclass(frozen=True, slots=True)
class NamedRow:
    player: str
    for_others: RowView
    for_its_player: RowView

    def view_for(self, viewer: str) -> RowView:
        return self.for_its_player if viewer == self.player else self.for_others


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
    # Before any number is added to tell two apart.
    top_names: dict[str, names.Name]
    opponents: list[OpponentView]


class Placing(Struct, frozen=True):
    """The default stands for anyone who has not played."""

    player: str = ""
    # Its ranks, and those of the nearby rows, are taken from ``around`` when it is shown.
    you: YouView = YouView()
    # These two have an item for each of BOARDS.
    nearby: tuple[tuple[NamedRow, ...], ...] = ((), ())
    around: tuple[Neighbourhood, ...] = (Neighbourhood(), Neighbourhood())

    def __hash__(self) -> int:
        """Hashing every row's name would cost more than sharing frames saves."""
        return hash(self.player)

    @property
    def is_near_top(self) -> bool:
        """Whether the player or a neighbour is in a top ten."""
        return any(each.players and each.rows_above < TOP_ROWS for each in self.around)

    def moved_to(self, around: tuple[Neighbourhood, ...]) -> "Placing | None":
        """None if the rows to show have changed in more than their ranks, and so need loading."""
        moved = replace(self, around=around)
        is_same = all(
            old.raw_rows == new.raw_rows for old, new in zip(self.around, around, strict=True)
        )
        return moved if is_same and (moved.is_near_top or not self.is_near_top) else None


async def load_overview(services: Services, day: date, rules: Rules, deal: DailyDeal) -> Overview:
    redis, opponents = services.redis, await services.get(OpponentResults).of(deal, rules)
    top, bars = await Leaderboards(redis, day, rules).top(TOP_ROWS), Bars(deal.perfect)
    histogram = [BarView(label, cleared) for label, cleared in bars.labels()]
    histogram[bars.index(0, deal.par)].par = True
    for (board, cards_left, score), count in top.tally.items():
        bar = histogram[bars.index(cards_left, score)]
        setattr(bar, board, getattr(bar, board) + count)
    name_of = await _load_names(services, top.rows)
    rows = _named(top.rows, name_of)
    return Overview(day, rules, deal, top.revision, histogram, rows, name_of, opponents)


async def load_placings(
    services: Services, overviews: Sequence[Overview], player_id: str, zone: tzinfo | None
) -> tuple[Placing, ...]:
    """For overviews of one date."""
    redis, day, now_ms = services.redis, overviews[0].day, services.now_ms()
    entries = await calendar.load(redis, player_id, day - ranking.LOOK_BACK, day)
    placings = []
    for overview in overviews:
        entry = ranking.entry_on_opening(entries, day, overview.rules, zone, now_ms)
        until_ms = entry.ranked_until_ms if entry.can_be_ranked(now_ms) else None
        if entry.counted_in is None:
            placings.append(Placing(you=YouView(ranked_until_ms=until_ms)))
            continue
        expired = not await store.game_exists(redis, player_id, entry)
        game = None if expired else entry.game_ids(player_id)[0]
        you = YouView("playing", ranked_until_ms=until_ms, expired=expired, game=game)
        placings.append(await _placing(services, overview, player_id, entry, you))
    return tuple(placings)


async def load_neighbourhoods(
    services: Services, overview: Overview, player_ids: Sequence[str]
) -> list[tuple[Neighbourhood, ...]]:
    boards = Leaderboards(services.redis, overview.day, overview.rules)
    return await boards.around(player_ids, NEIGHBOURS)


async def _placing(
    services: Services, overview: Overview, player_id: str, entry: DayEntry, you: YouView
) -> Placing:
    if entry.best is None:
        return Placing(player_id, you)
    (around,) = await load_neighbourhoods(services, overview, [player_id])
    you = replace(
        you,
        state="stuck" if entry.best.cards_left else "won",
        best=_result_view(entry.best),
        best_in_time=_result_view(entry.best_in_time),
        best_clean=_result_view(entry.best_clean),
        share=_share(entry, overview.deal),
    )
    nearby = {board: each.rows for board, each in zip(BOARDS, around, strict=True)}
    name_of = overview.top_names | await _load_names(services, nearby)
    return Placing(player_id, you, _named(nearby, name_of), around)


def _result_view(result: Result | None) -> ResultView | None:
    if result is None:
        return None
    return ResultView(result.cards_left, result.score, result.time_ms, result.chains)


def standing_view(overview: Overview, placing: Placing) -> StandingView:
    ranks = own_ranks(overview, placing)
    return StandingView(
        par=overview.deal.par,
        perfect=overview.deal.perfect,
        win_chance=overview.deal.win_chance,
        difficulty=difficulty(overview.rules, overview.deal),
        players=sum(bar.open for bar in overview.histogram),
        histogram=overview.histogram,
        you=replace(placing.you, clean=ranks.clean, open=ranks.open),
        clean=_row_views(overview, placing, 0),
        open=_row_views(overview, placing, 1),
        opponents=overview.opponents,
    )


def own_ranks(overview: Overview, placing: Placing) -> OwnRanks:
    return OwnRanks(_rank_view(overview, placing, 0), _rank_view(overview, placing, 1))


def _rank_view(overview: Overview, placing: Placing, board: int) -> RankView | None:
    """The viewer's own rank on one of BOARDS."""
    players, rows_above, _ = placing.around[board]
    for rank, row in enumerate(placing.nearby[board], rows_above + 1):
        if row.player == placing.player:
            percentile = 100 * (players - rank) // (players - 1) if players > 1 else None
            own, bars = row.for_its_player, Bars(overview.deal.perfect)
            return RankView(rank, players, percentile, bars.index(own.cards_left, own.score))
    return None


def _row_views(overview: Overview, placing: Placing, board: int) -> list[RowView]:
    """The rows to show of one of BOARDS."""
    top, viewer = overview.top[board], placing.player
    # The top and the placing were read at different moments, so a player may be in both.
    on_top = {row.player for row in top}
    nearby = enumerate(placing.nearby[board], placing.around[board].rows_above + 1)
    return [row.view_for(viewer) for row in top] + [
        replace(row.view_for(viewer), rank=rank)
        for rank, row in nearby
        if rank > TOP_ROWS and row.player not in on_top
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


async def _load_names(services: Services, boards: dict[str, list[Row]]) -> dict[str, names.Name]:
    return await names.load_public(
        services, {row.player for rows in boards.values() for row in rows}
    )


def _named(
    boards: dict[str, list[Row]], plain_names: dict[str, names.Name]
) -> tuple[tuple[NamedRow, ...], ...]:
    name_of = names.told_apart(plain_names)
    return tuple(
        tuple(_named_row(row, name_of[row.player]) for row in boards[board]) for board in BOARDS
    )


def _named_row(row: Row, name: names.Name) -> NamedRow:
    fields = (row.rank, name, row.result.cards_left, row.result.score, row.result.time_ms)
    return NamedRow(row.player, RowView(*fields, you=False), RowView(*fields, you=True))
