"""One open socket, as the handlers and the feeds see it."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from game.model.game import Game
from game.play.presence import SocketCaller
from game.web.board import board_view
from game.web.record import record_view
from game.web.socket.protocol import BoardReply, Reply
from game.web.wording.catalog import encoder


class Connection:
    __slots__ = ("_send", "caller", "is_open", "language", "lock", "slow_commands", "version")

    def __init__(
        self, caller: SocketCaller, language: str, send: Callable[[dict[str, Any]], Awaitable[None]]
    ) -> None:
        """``send`` is ASGI's own: a consumer's method would tie the two in a reference cycle."""
        self.caller = caller
        self.language = language
        self._send = send
        # Held while a command or a push is handled, so that frames leave in order.
        self.lock = asyncio.Lock()
        self.slow_commands: list[asyncio.Task[None]] = []
        self.is_open = True
        # Of the last board sent, so that a late push cannot take the client back.
        self.version = -1

    def encode(self, reply: Reply) -> str:
        return encoder(self.language).encode(reply).decode()

    async def send(self, reply: Reply, re: str | None = None) -> None:
        reply.re = re
        await self.send_text(self.encode(reply))

    async def send_text(self, text: str) -> None:
        if self.is_open:
            await self._send({"type": "websocket.send", "text": text})

    async def close(self, last_frame: Reply | None, code: int) -> None:
        if self.is_open:
            if last_frame:
                await self.send(last_frame)
            self.is_open = False
            await self._send({"type": "websocket.close", "code": code})

    def board(self, game: Game) -> BoardReply:
        caller = self.caller
        if game.id == caller.game_id:
            self.version = game.version
        reply = BoardReply(board=board_view(game, caller.services.now_ms()))
        if caller.latest_record:
            reply.record = record_view(caller.latest_record, caller.player_id)
        return reply

    def drop_stale_state(self) -> None:
        """After each command or push: a record kept for a later reply would be out of date."""
        self.caller.latest_record = None
        self.caller.store.trim_cache(self.caller.game_id)
