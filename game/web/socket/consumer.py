"""The WebSocket consumer: one command in, one reply out."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Final

from channels.generic.websocket import AsyncWebsocketConsumer

from game.analysis.client import SolverClient
from game.model import limits
from game.model.access import Credential
from game.model.errors import (
    ErasedError,
    MergedError,
    RateLimitedError,
    RefusalError,
    SignedOutError,
    StaleVersionError,
    UnavailableError,
)
from game.model.game import Game
from game.play.presence import SocketCaller, find_game
from game.players import devices
from game.players.services import Services
from game.runtime import background, metrics
from game.web.board import board_view
from game.web.refusals import RefusedMoveError, as_refusal
from game.web.socket import handshake
from game.web.socket.commands.games import Ping
from game.web.socket.connection import Connection
from game.web.socket.hub import RECONNECT, Hub, close_erased
from game.web.socket.protocol import Command, ErrorReply
from game.web.socket.router import Router, read_envelope
from game.web.socket.slow_command import SlowCommand
from game.web.socket.token_bucket import TokenBucket

TOO_MANY_SOCKETS: Final = 4429

# A client that is over its limit is read no faster than this, so that a flood costs little.
_SECONDS_PER_REFUSAL: Final = 0.005


class PlayConsumer(AsyncWebsocketConsumer):
    _connection: Connection
    _unchecked: Credential | None = None

    def __init__(self, get_services: Callable[[], Services], router: Router) -> None:
        super().__init__()
        self._services = get_services()
        self._router = router
        self._bucket = TokenBucket() if self._services.rate_limits else None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels' own loop makes a task for each frame, to watch a channel layer, and hops to a
        # thread to close SQL connections. There is neither here, and with that loop a move costs
        # more than the 1.5 times a bare echo that benchmarks/load allows.
        self.scope, self.base_send = scope, send
        try:
            while (event := await receive())["type"] != "websocket.disconnect":
                if event["type"] == "websocket.connect":
                    await self.connect()
                else:
                    await self.receive(event.get("text"))
        finally:
            if hasattr(self, "_connection"):
                self._services.get(Hub).remove(self._connection)

    async def connect(self) -> None:
        services, credential = self._services, handshake.credential_of(self.scope)
        if credential is None:
            await self.close()
            return
        is_signed_out = False
        try:
            credential = await devices.identify(services, credential)
        except SignedOutError:
            is_signed_out = True
        except RefusalError:
            # Some commands only read, so the cookie is checked before the first of them.
            self._unchecked = credential
        player_id = credential.player
        await self.accept()
        hub, address = services.get(Hub), (self.scope.get("client") or [""])[0]
        caller = SocketCaller(services, player_id, address)
        caller.store.credential = credential
        self._connection = Connection(caller, handshake.language_of(self.scope), self.base_send)
        self._solver = SolverClient(services.solver, caller.limiter)
        hub.add(self._connection)
        if is_signed_out:
            await close_erased(self._connection)
            return
        if services.rate_limits and hub.count(player_id) > limits.SOCKETS_A_PLAYER:
            refusal = _error_reply(RateLimitedError("too_many_tabs"))
            await self._connection.close(refusal, TOO_MANY_SOCKETS)
            return
        try:
            if player := await caller.visit():
                caller.merged_ids = tuple(player.merged_ids)
        except ErasedError:
            await close_erased(self._connection)
        except RefusalError:
            # The first command will meet the same trouble, and report it.
            pass

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        started, connection, slow = time.perf_counter(), self._connection, None
        if not connection.is_open:
            return
        if self._bucket and not self._bucket.take():
            await self._refuse(text_data, RateLimitedError("too_fast"))
            await asyncio.sleep(_SECONDS_PER_REFUSAL)
            return

        await connection.lock.acquire()
        try:
            command = self._router.read(text_data)
            if self._unchecked and not isinstance(command, Ping):
                await self._check_cookie(self._unchecked)
            if command.is_slow:
                slow = self._start_slow_command(text_data, command)
            else:
                await self._router.answer(connection, self._solver, command)
        except Exception as error:
            await self._refuse(text_data, error)
        finally:
            if slow is None:
                connection.drop_stale_state()
                connection.lock.release()
        metrics.COMMAND_SECONDS.observe(time.perf_counter() - started)

    async def _check_cookie(self, credential: Credential) -> None:
        if (await devices.identify(self._services, credential)).player != credential.player:
            raise MergedError("merged")
        self._unchecked = None

    def _start_slow_command(self, text: str | None, command: Command) -> SlowCommand:
        connection = self._connection
        slow = SlowCommand(connection, command.id)

        async def answer() -> None:
            try:
                await self._router.answer(connection, slow, command)
            except Exception as error:
                await self._refuse(text, error)

        task = background.spawn(answer())
        task.add_done_callback(lambda _: slow.release_lock())
        running = (each for each in connection.slow_commands if not each.done())
        connection.slow_commands = [*running, task]
        return slow

    async def _refuse(self, text: str | None, error: Exception) -> None:
        if isinstance(error, SignedOutError | MergedError):
            # With no reply, so that the page sends the command again under its present cookie.
            await self._connection.close(None, RECONNECT)
            return
        refusal, (command_id, game_id) = as_refusal(error), read_envelope(text)
        reply = _error_reply(refusal)
        if game_id and (game := await self._game_to_show(game_id, refusal)):
            reply.board = board_view(game, self._services.now_ms())
        await self._connection.send(reply, re=command_id)
        if isinstance(refusal, ErasedError):
            await close_erased(self._connection)

    async def _game_to_show(self, game_id: str, refusal: RefusalError) -> Game | None:
        caller = self._connection.caller
        # A refusal by the rules has just checked the game against Redis, and one by a limit must
        # cost nothing. Only the others need a read.
        if isinstance(refusal, RefusedMoveError | StaleVersionError | RateLimitedError):
            return caller.store.cached_game(game_id)
        if not isinstance(refusal, UnavailableError):
            with suppress(RefusalError):
                return await caller.transact(lambda tx: find_game(tx, game_id))
        return None


def _error_reply(refusal: RefusalError) -> ErrorReply:
    metrics.ERRORS.labels(refusal.code).inc()
    return ErrorReply(code=refusal.code, message=refusal.message)
