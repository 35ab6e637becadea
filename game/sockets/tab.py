"""One open socket, as the handlers and the feeds see it."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

from game import clock, protocol
from game.play.board import board_view
from game.players.progress import record_view
from game.players.visitor import Visitor
from game.store.formats import Game

# A reply's type and fields.
Reply: TypeAlias = tuple[str, dict[str, Any]]


class Tab:
    __slots__ = ("_send", "errands", "is_open", "turn", "version", "visitor")

    def __init__(self, visitor: Visitor, send: Callable[[dict[str, str]], Awaitable[None]]) -> None:
        """``send`` is ASGI's own: a consumer's method would tie the two in a reference cycle."""
        self.visitor = visitor
        self._send = send
        # Held while a command or a push is dealt with, so that frames leave in order.
        self.turn = asyncio.Lock()
        self.errands: list[asyncio.Task[None]] = []
        self.is_open = True
        # Of the last board sent, so that a late push cannot take the client back.
        self.version = -1

    async def send(self, re: str | None, reply: Reply) -> None:
        await self.send_text(protocol.frame(reply[0], re, reply[1]))

    async def send_text(self, text: str) -> None:
        if self.is_open:
            await self._send({"type": "websocket.send", "text": text})

    def board(self, game: Game) -> Reply:
        if game.id == self.visitor.game_id:
            self.version = game.version
        fields = {"board": board_view(game, clock.now_ms())}
        if record := self.visitor.latest_record:
            fields["record"] = record_view(record)
        return "board", fields

    def tidy(self) -> None:
        """After each command or push: a record kept for a later reply would be out of date."""
        self.visitor.latest_record = None
        self.visitor.ledger.forget_all_but(self.visitor.game_id)
