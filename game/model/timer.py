"""A game's clock. It runs from the first move, while the game is unfinished and can be seen."""

from game.engine.position import Status
from game.model.game import Game


def elapsed_ms(game: Game, now_ms: int) -> int:
    if game.running_since_ms is None:
        return game.elapsed_ms
    return game.elapsed_ms + max(now_ms - game.running_since_ms, 0)


def update(game: Game, at_ms: int) -> None:
    """Start or stop the clock, after any change to the game or its connections."""
    should_run = (
        game.is_started
        and any(game.connections.values())
        and not game.kind.is_closed
        and game.history.position.status is Status.PLAYING
    )
    game.elapsed_ms = elapsed_ms(game, at_ms)
    # A disconnection may be stored late, and the time since must not be counted twice.
    game.running_since_ms = max(at_ms, game.running_since_ms or 0) if should_run else None
