"""A game as its player may see it. Only the fields listed here leave the server."""

from typing import Any

from game.daily.results import can_be_ranked
from game.daily.share import share_text
from game.engine.position import Status
from game.play import timer
from game.play.sealing import is_sealed
from game.players.statistics import is_at_stake
from game.store.formats import DailyFacts, Game, HoleFacts, Result


def board_view(game: Game, now_ms: int) -> dict[str, Any]:
    position = game.history.position
    return {
        "game": game.id,
        "version": game.version,
        "kind": _kind(game),
        "rules": game.rules,
        "deal": game.deal,
        "status": position.status,
        "columns": position.columns,
        "waste": position.waste,
        "stock": len(position.stock),
        "score": position.score,
        "chain": position.chain,
        "longest_chain": position.longest_chain,
        "moves": position.moves,
        "elapsed_ms": timer.elapsed_ms(game, now_ms),
        "running": game.running_since_ms is not None,
        "line": game.line,
        "pile": game.history.pile,
        "at_stake": is_at_stake(game),
        "sealed": is_sealed(game, now_ms),
        "daily": game.daily and _daily_view(game, game.daily, now_ms),
        "hole": game.hole and _hole_view(game.hole),
    }


def _kind(game: Game) -> str:
    if game.is_ordinary:
        return "ordinary"
    return "daily" if game.daily else "hole" if game.hole else "practice"


def _daily_view(game: Game, daily: DailyFacts, now_ms: int) -> dict[str, Any]:
    end, ranked, share = game.history.position, can_be_ranked(daily, now_ms), None
    if end.status is not Status.PLAYING:
        result = Result(end.cards_left, end.score, game.elapsed_ms, game.history.chains)
        share = share_text(daily.date, game.rules, daily.par, result, clean=daily.finished_clean)
    return {
        "date": daily.date,
        "par": daily.par,
        "perfect": daily.perfect,
        "ranked": ranked,
        "clean": daily.clean,
        "share": share,
    }


def _hole_view(hole: HoleFacts) -> dict[str, Any]:
    return {
        "round": hole.round,
        "number": hole.number,
        "holes": hole.holes,
        "handed_in": hole.handed_in,
    }
