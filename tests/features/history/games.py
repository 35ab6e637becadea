"""Ways to end a game, in process."""

from game.engine.position import DRAW, Status
from game.features.history import store
from tests.support.in_process import deal, move


def leftmost(position):
    return next(iter(position.playable), DRAW)


def only_draws(position):
    """Draws the whole stock before it plays a card."""
    return DRAW if position.stock else position.playable[0]


def played_out(history, choose=leftmost):
    while history.position.status is Status.PLAYING:
        history = history.after(choose(history.position))
    return history


async def play_out(caller, game, choose=leftmost):
    moves = played_out(game.history, choose).moves[game.moves :]
    return await move(caller, game, *moves)


async def finish(caller, number=1, choose=leftmost, **rules):
    return await play_out(caller, await deal(caller, number, **rules), choose)


async def entries_of(caller):
    return await store.load(caller.services.redis, caller.player_id)
