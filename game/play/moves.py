"""Making a move, or taking one back, exactly once."""

from collections.abc import Callable
from typing import Protocol, TypeAlias

from game.engine.history import History
from game.engine.position import Status
from game.model import timer
from game.model.errors import NotAllowedError, StaleVersionError
from game.model.game import Game
from game.play import presence
from game.play.presence import SocketCaller
from game.players import statistics
from game.players.caller import Caller
from game.players.listener import Listener
from game.store.transaction import Transaction

# A move, an undo, a redo or a rewind.
Step: TypeAlias = Callable[[History], History]


class Versioned(Protocol):
    """A command that is meant for one version of one game."""

    @property
    def id(self) -> str: ...
    @property
    def game(self) -> str: ...
    @property
    def version(self) -> int: ...


async def make_move(caller: SocketCaller, command: Versioned, step: Step) -> Game:
    async def change(tx: Transaction) -> Game:
        game = await presence.find_game(tx, command.game)
        if caller.game_id != game.id or caller.connection_id not in game.connections:
            await presence.attach(caller, tx, game)
        if game.last_command == command.id and game.version == command.version + 1:
            # A repeat. Reading the player delivers an outbox that the first try left full.
            await tx.find_player()
            return game
        require_version(game, command)
        require_open(game)
        await advance(caller, tx, game, step(game.history))
        game.last_command = command.id
        return game

    game = await presence.transact_on_game(caller, change)
    for listener in caller.services.listeners(Listener):
        await listener.move_stored(caller, game)
    return game


def require_version(game: Game, command: Versioned) -> None:
    if game.version != command.version:
        raise StaleVersionError("stale_version")


def require_open(game: Game) -> None:
    if game.kind.is_closed:
        raise NotAllowedError("handed_in")


async def advance(caller: Caller, tx: Transaction, game: Game, history: History) -> None:
    """Take the game to its next version, with all that follows from that."""
    if len(history.position.stock) > len(game.history.position.stock):
        if not game.kind.may_take_back_draw:
            raise NotAllowedError("draw_is_final")
        game.note_assistance()
    is_first_move = not game.is_started and history.position.moves > 0
    if is_first_move:
        game.first_move_ms = tx.now_ms
    is_draw = len(history.position.stock) < len(game.history.position.stock)
    game.go_to(history)
    game.version += 1
    timer.update(game, tx.now_ms)
    tx.push(game)

    if is_first_move:
        await _start(caller, tx, game)
    if is_draw:
        for listener in caller.services.listeners(Listener):
            await listener.card_drawn(tx, game)
    if history.position.status is not Status.PLAYING and not game.kind.ends_by_hand_in:
        await finish(caller, tx, game)


async def finish(caller: Caller, tx: Transaction, game: Game) -> None:
    if game.kind.counts_in_statistics:
        statistics.count_finish((await tx.player()).record, game)
    game.was_won |= game.history.position.status is Status.WON
    for listener in caller.services.listeners(Listener):
        await listener.game_finished(tx, game)


async def _start(caller: Caller, tx: Transaction, game: Game) -> None:
    if game.kind.counts_in_statistics:
        player = await tx.player()
        player.kept = True
        statistics.count_start(player.record, game)
    for listener in caller.services.listeners(Listener):
        await listener.game_started(tx, game)
