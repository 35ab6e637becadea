"""Which connections have a game open: that decides whether its clock runs, and who gets pushes."""

from collections.abc import Awaitable, Callable
from typing import TypeAlias

from game.model import timer
from game.model.errors import NotFoundError, UnavailableError
from game.model.game import Game
from game.players import ids
from game.players.caller import Caller
from game.players.services import Services
from game.store.transaction import Transaction

GameChange: TypeAlias = Callable[[Transaction], Awaitable[Game]]


class SocketCaller(Caller):
    """A caller on a socket, which has one game open at a time."""

    __slots__ = ("game_id", "maybe_open", "merged_ids", "opening", "visible")

    def __init__(self, services: Services, player_id: str, address: str = "") -> None:
        super().__init__(services, player_id, address, services.worker.add_connection())
        self.game_id: str | None = None
        self.visible = True
        # As they were when the socket opened.
        self.merged_ids: tuple[str, ...] = ()
        # The game that the running change opens.
        self.opening: str | None = None
        # Games whose opening got no answer from Redis, and so may list this connection.
        self.maybe_open: tuple[str, ...] = ()


async def find_game(tx: Transaction, game_id: str) -> Game:
    game = await tx.game(game_id) if ids.is_id(game_id) else None
    if game is None:
        raise NotFoundError("no_such_game")
    return game


async def open_game(caller: SocketCaller, find: GameChange, visible: bool | None = None) -> Game:
    """Put the connection on the game that ``find`` returns."""

    async def change(tx: Transaction) -> Game:
        game = await find(tx)
        # So that the reply carries the record.
        await tx.find_player()
        await attach(caller, tx, game, visible)
        return game

    return await transact_on_game(caller, change)


async def transact_on_game(caller: SocketCaller, change: GameChange) -> Game:
    """Store a change that leaves the connection on the game that it returns."""
    caller.opening = None
    try:
        game = await caller.transact(change)
    except UnavailableError:
        if caller.opening and caller.opening not in caller.maybe_open:
            caller.maybe_open += (caller.opening,)
        raise
    if caller.opening:
        caller.maybe_open = ()
    caller.game_id, caller.visible = game.id, game.connections[caller.connection_id]
    return game


async def attach(
    caller: SocketCaller, tx: Transaction, game: Game, visible: bool | None = None
) -> None:
    caller.opening = game.id
    await _detach(caller, tx, tx.now_ms, but=game.id)
    await _drop_dead_connections(caller, tx, game)
    if visible is None:
        visible = caller.game_id != game.id or caller.visible
    game.connections[caller.connection_id] = visible
    timer.update(game, tx.now_ms)


async def disconnect(caller: SocketCaller, at_ms: int) -> None:
    await caller.transact(lambda tx: _detach(caller, tx, at_ms))


async def _detach(
    caller: SocketCaller, tx: Transaction, at_ms: int, but: str | None = None
) -> None:
    for game_id in (caller.game_id, *caller.maybe_open):
        game = await tx.game_if_readable(game_id) if game_id and game_id != but else None
        if game and caller.connection_id in game.connections:
            await _drop_dead_connections(caller, tx, game)
            game.connections.pop(caller.connection_id, None)
            timer.update(game, tx.now_ms, ago_ms=max(tx.now_ms - at_ms, 0))


async def _drop_dead_connections(caller: Caller, tx: Transaction, game: Game) -> None:
    """A crashed worker could not remove its connections. The clock stops at its last heartbeat."""
    silent_ms = await caller.services.worker.dead_connections(game.connections)
    if not silent_ms:
        return
    # If one is alive after all, the push makes it open the game again.
    tx.push(game)
    for connection_id in sorted(silent_ms, key=silent_ms.__getitem__, reverse=True):
        del game.connections[connection_id]
        timer.update(game, tx.now_ms, ago_ms=silent_ms[connection_id])
