"""The WebSocket consumer: one command in, one reply out."""

import asyncio
import logging
import time
from contextlib import suppress
from typing import Any, Final

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

from game import background, clock, lifecycle, limits, metrics, protocol
from game.play import tabs
from game.play.board import board_view
from game.players.visitor import Visitor
from game.refusals import (
    ForbiddenMoveError,
    RateLimitedError,
    RefusalError,
    StaleVersionError,
    UnavailableError,
    as_refusal,
)
from game.sockets import handlers, handshake, hub
from game.sockets.errand import SocketErrand
from game.sockets.tab import Reply, Tab
from game.store import pushes
from game.store.formats import Game

log = logging.getLogger(__name__)

TOO_MANY_SOCKETS: Final = 4429

# A client that is over its limit is read no faster than this, so that a flood costs little.
_SECONDS_PER_REFUSAL: Final = 0.005


class PlayConsumer(AsyncWebsocketConsumer):
    tab: Tab

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels' own loop makes a task for each frame so as to watch a channel layer, and hops
        # to a thread to close SQL connections. There is neither here.
        self.scope, self.base_send = scope, send
        if (await receive())["type"] != "websocket.connect" or not await self._admit():
            return
        try:
            with suppress(UnavailableError):
                await self.tab.visitor.visit()
            while (event := await receive())["type"] == "websocket.receive":
                await self.receive(event.get("text"))
        finally:
            hub.remove(self.tab)

    async def _admit(self) -> bool:
        player_id = handshake.player_of(self.scope)
        if player_id is None:
            await self.close()
            return False
        await lifecycle.start()
        await self.accept()
        if settings.GOLF_RATE_LIMITS and hub.sockets_of(player_id) >= limits.SOCKETS_A_PLAYER:
            refusal = RateLimitedError("Too many tabs have this site open. Close a few.")
            await self.send(protocol.frame("error", None, _error_fields(refusal)))
            await self.close(TOO_MANY_SOCKETS)
            return False
        address = (self.scope.get("client") or [""])[0]
        self.tab = Tab(Visitor(player_id, address, pushes.open_tab()), self.base_send)
        self._bucket = limits.CommandBucket() if settings.GOLF_RATE_LIMITS else None
        hub.add(self.tab)
        return True

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        started = time.perf_counter()
        if self._bucket and not self._bucket.take():
            await self._refuse(text_data, RateLimitedError("That is too fast. Wait a moment."))
            await asyncio.sleep(_SECONDS_PER_REFUSAL)
            return

        tab, errand = self.tab, None
        await tab.turn.acquire()
        try:
            command = protocol.read_command(text_data)
            if handlers.may_wait(command):
                errand = SocketErrand(tab, command.id)
                task = background.spawn(self._run_errand(text_data, command, errand))
                task.add_done_callback(lambda _: errand.finish())
                tab.errands = [*(each for each in tab.errands if not each.done()), task]
            else:
                await tab.send(command.id, await handlers.answer(tab, command))
        except Exception as error:
            await self._refuse(text_data, error)
        finally:
            if errand is None:
                tab.tidy()
                tab.turn.release()
        metrics.COMMAND_SECONDS.observe(time.perf_counter() - started)

    async def _run_errand(
        self, text: str | None, command: protocol.Command, errand: SocketErrand
    ) -> None:
        try:
            await self.tab.send(command.id, await handlers.answer_slowly(self.tab, command, errand))
        except Exception as error:
            await self._refuse(text, error)

    async def _refuse(self, text: str | None, error: Exception) -> None:
        refusal = as_refusal(error)
        if refusal is None:
            log.error("A command failed", exc_info=error)
            refusal = UnavailableError("Something went wrong on the server. Try again.")
        command_id, game_id = protocol.read_envelope(text)
        reply: Reply = "error", _error_fields(refusal)
        if game_id and (game := await self._game_to_show(game_id, refusal)):
            reply[1]["board"] = board_view(game, clock.now_ms())
        await self.tab.send(command_id, reply)

    async def _game_to_show(self, game_id: str, refusal: RefusalError) -> Game | None:
        visitor = self.tab.visitor
        if isinstance(refusal, UnavailableError):
            return None
        with suppress(RefusalError):
            # A refusal by the rules has just checked the game against Redis, and one by a limit
            # must cost nothing. Only the others need a read.
            if isinstance(refusal, ForbiddenMoveError | StaleVersionError | RateLimitedError):
                return visitor.ledger.last_seen(game_id)
            return await visitor.transact(lambda edit: tabs.find_game(edit, game_id))
        return None


def _error_fields(refusal: RefusalError) -> dict[str, Any]:
    metrics.ERRORS.labels(refusal.code).inc()
    return {"code": refusal.code, "message": str(refusal)}


application = PlayConsumer.as_asgi()
