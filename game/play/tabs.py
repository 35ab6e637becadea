"""Which tabs have a game open. That decides whether its clock runs, and who is sent its boards."""

from collections.abc import Awaitable, Callable

from game.play import timer
from game.players import ids
from game.players.visitor import Visitor
from game.refusals import NotFoundError
from game.store import pushes
from game.store.formats import Game
from game.store.ledger import Edit


async def find_game(edit: Edit, game_id: str) -> Game:
    game = await edit.game(game_id) if ids.is_id(game_id) else None
    if game is None:
        raise NotFoundError("That game is not here. It may have expired, or be another browser's.")
    return game


async def show(
    visitor: Visitor, find: Callable[[Edit], Awaitable[Game]], visible: bool | None = None
) -> Game:
    """Put the visitor's tab on the game that ``find`` returns."""

    async def change(edit: Edit) -> Game:
        game = await find(edit)
        await edit.find_player()
        await enter(visitor, edit, game, visible)
        return game

    return stay_on(visitor, await visitor.transact(change))


async def enter(visitor: Visitor, edit: Edit, game: Game, visible: bool | None = None) -> None:
    arriving = visitor.game_id != game.id
    if arriving:
        await _leave(visitor, edit, edit.now_ms)
    await _drop_dead_tabs(edit, game)
    game.tabs[visitor.tab] = (arriving or visitor.visible) if visible is None else visible
    timer.settle(game, edit.now_ms)


def stay_on(visitor: Visitor, game: Game) -> Game:
    """Call once the change that entered the game is stored."""
    visitor.game_id, visitor.visible = game.id, game.tabs[visitor.tab]
    return game


async def close(visitor: Visitor, at_ms: int) -> None:
    await visitor.transact(lambda edit: _leave(visitor, edit, at_ms))


async def _leave(visitor: Visitor, edit: Edit, at_ms: int) -> None:
    game = await edit.game(visitor.game_id) if visitor.game_id else None
    if game and visitor.tab in game.tabs:
        await _drop_dead_tabs(edit, game)
        game.tabs.pop(visitor.tab, None)
        timer.settle(game, at_ms)


async def _drop_dead_tabs(edit: Edit, game: Game) -> None:
    """A crashed process could not say that its tabs had gone. The clock stops when it did."""
    silent_ms = await pushes.dead_tabs(game.tabs)
    if not silent_ms:
        return
    # If one is alive after all, the push makes it open the game again.
    edit.tell_other_tabs(game)
    for tab in sorted(silent_ms, key=silent_ms.__getitem__, reverse=True):
        del game.tabs[tab]
        timer.settle(game, edit.now_ms - silent_ms[tab])
