"""A game as its player may see it. Only the fields listed here leave the server."""

from datetime import date

from msgspec import Struct

from game.engine.cards import Card
from game.engine.levels import Level
from game.engine.messages import Message
from game.engine.position import Columns, Status
from game.engine.rules import Rules
from game.model import days, timer
from game.model.game import Game
from game.model.kinds import DailyFacts, HoleFacts


class DailyView(Struct, kw_only=True):
    date: date
    par: int
    perfect: int
    ranked: bool
    clean: bool
    # None once a finish would no longer be ranked.
    ranked_until_ms: int | None
    sealed_until_ms: int
    share: Message | None


class HoleView(Struct, kw_only=True):
    round: str
    number: int
    holes: int
    handed_in: bool


class BoardView(Struct, kw_only=True):
    game: str
    version: int
    kind: str
    rules: Rules
    deal: str | None
    level: Level | None
    status: Status
    columns: Columns
    waste: Card
    stock: int
    score: int
    chain: int
    longest_chain: int
    moves: int
    elapsed_ms: int
    running: bool
    timed: bool
    line: str
    pile: tuple[Card, ...]
    at_stake: bool
    won_before: bool
    sealed: bool
    daily: DailyView | None
    hole: HoleView | None


def board_view(game: Game, now_ms: int) -> BoardView:
    position, kind = game.history.position, game.kind
    return BoardView(
        game=game.id,
        version=game.version,
        kind=kind.name,
        rules=game.rules,
        deal=game.deal,
        level=game.level,
        status=position.status,
        columns=position.columns,
        waste=position.waste,
        stock=len(position.stock),
        score=position.score,
        chain=position.chain,
        longest_chain=position.longest_chain,
        moves=position.moves,
        elapsed_ms=timer.elapsed_ms(game, now_ms),
        running=game.running_since_ms is not None,
        timed=not game.untimed,
        line=game.line,
        pile=game.history.pile,
        at_stake=game.is_at_stake,
        won_before=game.was_won,
        sealed=kind.seal(now_ms) is not None,
        daily=_daily_view(game, game.daily, now_ms) if game.daily else None,
        hole=_hole_view(game.hole) if game.hole else None,
    )


def _daily_view(game: Game, daily: DailyFacts, now_ms: int) -> DailyView:
    end, share = game.history.position, None
    if end.status is not Status.PLAYING:
        share = Message(
            "daily_share",
            day=daily.date,
            rules=game.rules,
            par=daily.par,
            cards_left=end.cards_left,
            score=end.score,
            chains=game.history.chains,
            clean=daily.finished_clean,
        )
    is_ranked = daily.can_be_ranked(now_ms)
    return DailyView(
        date=daily.date,
        par=daily.par,
        perfect=daily.perfect,
        ranked=is_ranked,
        clean=daily.clean,
        ranked_until_ms=daily.ranked_until_ms if is_ranked else None,
        sealed_until_ms=days.sealed_until_ms(daily.date),
        share=share,
    )


def _hole_view(hole: HoleFacts) -> HoleView:
    return HoleView(
        round=hole.round, number=hole.number, holes=hole.holes, handed_in=hole.handed_in
    )
