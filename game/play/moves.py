"""Making a move, or taking one back, exactly once."""

from collections.abc import Callable
from typing import Protocol

from game.daily import results
from game.engine.history import History
from game.engine.position import Status
from game.play import tabs, timer
from game.players import statistics
from game.players.visitor import Visitor
from game.refusals import NotAllowedError, StaleVersionError
from game.store.formats import Game
from game.store.ledger import Edit


class Turn(Protocol):
    """A command that is meant for one version of one game."""

    @property
    def id(self) -> str: ...
    @property
    def game(self) -> str: ...
    @property
    def version(self) -> int: ...


async def make_move(visitor: Visitor, turn: Turn, step: Callable[[History], History]) -> Game:
    async def change(edit: Edit) -> Game:
        game = await tabs.find_game(edit, turn.game)
        if visitor.game_id != game.id or visitor.tab not in game.tabs:
            await tabs.enter(visitor, edit, game)
        if await _take_turn(edit, game, turn):
            await _apply(edit, game, step(game.history))
        return game

    return await tabs.stay_with(visitor, change)


async def _take_turn(edit: Edit, game: Game, turn: Turn) -> bool:
    """Raise the game's version. Returns False if this very command already did."""
    if game.last_command == turn.id and game.version == turn.version + 1:
        # The first attempt may have died before it posted its result.
        await edit.find_player()
        return False
    require_version(game, turn)
    refuse_handed_in(game)
    game.version += 1
    game.last_command = turn.id
    edit.tell_other_tabs(game)
    return True


def refuse_handed_in(game: Game) -> None:
    if game.hole and game.hole.handed_in:
        raise NotAllowedError("This hole has been handed in.")


def require_version(game: Game, turn: Turn) -> None:
    if game.version != turn.version:
        raise StaleVersionError("The game has moved on since then. Here is the board as it stands.")


async def _apply(edit: Edit, game: Game, history: History) -> None:
    if len(history.position.stock) > len(game.history.position.stock):
        _take_back_draw(game)
    is_first_move = not game.is_started and history.position.moves > 0
    if is_first_move:
        game.first_move_ms = edit.now_ms
    game.go_to(history)
    timer.settle(game, edit.now_ms)

    if game.practice or game.hole:
        return
    if is_first_move:
        player = await edit.player()
        player.kept = True
        statistics.count_start(player.record, game)
        if game.daily:
            await results.note_start(edit, game, game.daily)
    if history.position.status is not Status.PLAYING:
        statistics.count_finish((await edit.player()).record, game)
        if game.daily:
            await results.note_finish(edit, game, game.daily)


def _take_back_draw(game: Game) -> None:
    if game.hole:
        raise NotAllowedError("In a round, a draw cannot be taken back.")
    if game.daily:
        game.daily.clean = False
