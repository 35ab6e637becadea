"""A game's clock. It runs from the first move, while the game is unfinished and can be seen."""

from game.engine.position import Status
from game.model import days
from game.model.game import Game
from game.model.site_time import JUMP_MS


def elapsed_ms(game: Game, now_ms: int) -> int:
    if game.running_since_ms is None:
        return game.elapsed_ms
    running_ms = now_ms - game.running_since_ms
    # Nobody looks at one position for a day: the system clock has jumped forward.
    return game.elapsed_ms + (running_ms if 0 < running_ms < days.DAY_MS else 0)


def update(game: Game, now_ms: int, ago_ms: int = 0) -> None:
    """Start or stop the clock, after a change to the game or its connections ``ago_ms`` ago."""
    should_run = (
        game.is_started
        and any(game.connections.values())
        and not game.kind.is_closed
        and game.history.position.status is Status.PLAYING
    )
    at_ms = now_ms - ago_ms
    game.elapsed_ms = elapsed_ms(game, at_ms)
    # Time that is counted already must not count again, unless the system clock has jumped back.
    if game.running_since_ms and game.running_since_ms < now_ms + JUMP_MS:
        at_ms = max(at_ms, game.running_since_ms)
    game.running_since_ms = at_ms if should_run else None
