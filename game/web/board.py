"""A game as its player may see it. Only the fields listed here leave the server."""

from functools import cache
from typing import cast

from msgspec import Struct, defstruct

from game.engine.cards import Card
from game.engine.levels import Level
from game.engine.position import Columns, Status
from game.engine.rules import Rules
from game.model import kinds, timer
from game.model.game import Game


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


def view_type() -> type[BoardView]:
    """``BoardView`` with a field for each kind that has a view, which is null on other kinds."""
    return _with_views(tuple(kinds.REGISTRY))


@cache
def _with_views(names: tuple[str, ...]) -> type[BoardView]:
    views = {name: kinds.REGISTRY[name].VIEW for name in sorted(names)}
    fields = [(name, view | None, None) for name, view in views.items() if view]
    return cast(type[BoardView], defstruct("BoardView", fields, bases=(BoardView,), kw_only=True))


def board_view(game: Game, now_ms: int) -> BoardView:
    position, kind = game.history.position, game.kind
    return view_type()(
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
        **({kind.name: kind.view(game, now_ms)} if kind.VIEW else {}),
    )
