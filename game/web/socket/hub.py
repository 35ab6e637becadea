"""This process's open connections: passes them other connections' changes, and cleans up."""

import asyncio
import random
from contextlib import suppress
from typing import Final, assert_never

from game.model.errors import RefusalError, UnavailableError
from game.model.game import Game
from game.play import dealing, presence
from game.players.services import Services
from game.runtime import background, metrics
from game.store import pubsub
from game.web.socket.connection import Connection
from game.web.socket.feeds import Feeds
from game.web.socket.protocol import Erased, Replaced

PLAYER_ERASED: Final = 4410
# The socket's cookie may be out of date. The browser connects again with the one that it has now.
RECONNECT: Final = 4409

_RESENDS_AT_ONCE: Final = 8


class Hub:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._feeds = services.get(Feeds)
        self._by_id: dict[str, Connection] = {}
        self._by_player: dict[str, list[Connection]] = {}
        self._cleanups: set[asyncio.Task[None]] = set()
        self._is_listening = False

    def listen(self) -> None:
        """Subscribe to other workers' notices. Calling it again does nothing."""
        if not self._is_listening:
            self._is_listening = True
            redis, worker = self._services.redis, self._services.worker
            background.keep_running(
                lambda: pubsub.listen(redis, worker, self._on_notice, self._on_subscribed)
            )

    def count(self, player_id: str) -> int:
        return len(self._by_player.get(player_id, ()))

    def add(self, connection: Connection) -> None:
        self.listen()
        self._by_id[connection.caller.connection_id] = connection
        self._by_player.setdefault(connection.caller.player_id, []).append(connection)
        metrics.SOCKETS.inc()

    def remove(self, connection: Connection) -> None:
        connection.is_open, caller = False, connection.caller
        del self._by_id[caller.connection_id]
        self._by_player[caller.player_id].remove(connection)
        if not self._by_player[caller.player_id]:
            del self._by_player[caller.player_id]
        metrics.SOCKETS.dec()
        cleanup = background.spawn(self._clean_up(connection, self._services.now_ms()))
        self._cleanups.add(cleanup)
        cleanup.add_done_callback(self._cleanups.discard)

    async def wait_for_cleanups(self, seconds: float) -> None:
        if self._cleanups:
            await asyncio.wait(self._cleanups, timeout=seconds)

    async def _clean_up(self, connection: Connection, at_ms: int) -> None:
        """Stop the game's clock as of the disconnection, even if Redis is away for a while."""
        try:
            while True:
                with suppress(UnavailableError):
                    async with connection.lock:
                        # With the lock held, a slow command is waiting and not inside a change.
                        for task in connection.slow_commands:
                            task.cancel()
                        await self._feeds.unsubscribe_all(connection)
                        await presence.disconnect(connection.caller, at_ms)
                    return
                await asyncio.sleep(random.uniform(1, 5))
        finally:
            self._services.worker.remove_connection(connection.caller.connection_id)

    def _on_notice(self, notice: pubsub.Notice) -> None:
        match notice:
            case pubsub.GameChanged():
                for connection in filter(None, map(self._by_id.get, notice.connections)):
                    background.spawn(_push_change(connection, notice.game, bytes(notice.stored)))
            case pubsub.TopicChanged():
                self._feeds.notify(notice.topic)
            case pubsub.PlayerErased():
                for connection in self._by_player.get(notice.player, ()):
                    background.spawn(close_erased(connection, just_erased=True))
            case pubsub.AccessChanged():
                for connection in self._by_player.get(notice.player, ()):
                    background.spawn(connection.close(None, RECONNECT))
            case _:
                assert_never(notice)

    def _on_subscribed(self) -> None:
        """Notices sent while the subscription was down are lost, so every board is sent again."""
        self._feeds.notify_all()
        waiting = list(self._by_id.values())
        for _ in range(_RESENDS_AT_ONCE):
            background.spawn(_resend_boards(waiting))


async def close_erased(connection: Connection, *, just_erased: bool = False) -> None:
    await connection.close(Erased(just_erased=just_erased), PLAYER_ERASED)


async def _push_change(connection: Connection, game_id: str, stored: bytes) -> None:
    async with connection.lock:
        caller = connection.caller
        if not connection.is_open or caller.game_id != game_id:
            return
        game = caller.store.decode_game(game_id, stored)
        if game is None or caller.connection_id not in game.connections:
            await _push_board(connection, await dealing.open_by_id(caller, game_id))
        elif game.version >= connection.version:
            caller.store.cache_game(game_id, stored)
            await _push_board(connection, game)


async def _resend_boards(waiting: list[Connection]) -> None:
    while waiting:
        connection = waiting.pop()
        with suppress(RefusalError):
            async with connection.lock:
                caller = connection.caller
                if connection.is_open and caller.game_id:
                    await _push_board(connection, await dealing.open_by_id(caller, caller.game_id))


async def _push_board(connection: Connection, game: Game) -> None:
    await connection.send(connection.board(game))
    connection.drop_stale_state()
    if game.replaced_by:
        await connection.send(Replaced(game=game.id, by=game.replaced_by))
