"""Which tabs have a game open. That decides whether its clock runs, and who is sent its boards."""

from collections.abc import Awaitable, Callable

from game.play import timer
from game.players import ids
from game.players.visitor import Visitor
from game.refusals import NotFoundError, UnavailableError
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

    return await stay_with(visitor, change)


async def stay_with(visitor: Visitor, change: Callable[[Edit], Awaitable[Game]]) -> Game:
    """Store a change after which the tab is on the game that it returns."""
    visitor.entering = None
    try:
        game = await visitor.transact(change)
    except UnavailableError:
        # The change may have been stored all the same, so that game must be left in due course.
        if visitor.entering and visitor.entering not in visitor.perhaps_on:
            visitor.perhaps_on += (visitor.entering,)
        raise
    if visitor.entering:
        visitor.perhaps_on = ()
    visitor.game_id, visitor.visible = game.id, game.tabs[visitor.tab]
    return game


async def enter(visitor: Visitor, edit: Edit, game: Game, visible: bool | None = None) -> None:
    visitor.entering = game.id
    await _leave(visitor, edit, edit.now_ms, but=game.id)
    await _drop_dead_tabs(edit, game)
    if visible is None:
        visible = visitor.game_id != game.id or visitor.visible
    game.tabs[visitor.tab] = visible
    timer.settle(game, edit.now_ms)


async def close(visitor: Visitor, at_ms: int) -> None:
    await visitor.transact(lambda edit: _leave(visitor, edit, at_ms))


async def _leave(visitor: Visitor, edit: Edit, at_ms: int, but: str | None = None) -> None:
    for game_id in (visitor.game_id, *visitor.perhaps_on):
        game = await edit.game(game_id) if game_id and game_id != but else None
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
