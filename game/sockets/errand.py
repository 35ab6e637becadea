"""A command that may wait for the solver. Meanwhile the socket's other commands go ahead."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Final, TypeVar

from game import background
from game.search import pool
from game.search.errand import Errand
from game.sockets.tab import Tab

R = TypeVar("R")

# Quicker work is better shown by its result alone.
_QUIET_SECONDS: Final = 0.3
_REMINDER_SECONDS: Final = 5
_WARMING_UP: Final = "The coach is warming up. After an install, this can take a minute"


class SocketErrand(Errand):
    """Made while holding the tab's turn. ``finish`` gives that up."""

    def __init__(self, tab: Tab, command_id: str) -> None:
        super().__init__(tab.visitor.player_id, tab.visitor.network)
        self._tab = tab
        self._command_id = command_id
        self._has_turn = True
        self._quiet_until = asyncio.get_running_loop().time() + _QUIET_SECONDS

    async def while_waiting(
        self, work: Callable[[], Awaitable[R]], message: str, step: tuple[int, int]
    ) -> R:
        self.finish()
        progress = background.spawn(self._show_progress(message, *step))
        try:
            return await work()
        finally:
            progress.cancel()
            await self._tab.turn.acquire()
            self._has_turn = True

    def finish(self) -> None:
        if self._has_turn:
            self._has_turn = False
            self._tab.tidy()
            self._tab.turn.release()

    async def _show_progress(self, message: str, done: int, of: int) -> None:
        await asyncio.sleep(self._quiet_until - asyncio.get_running_loop().time())
        while True:
            words = message if pool.is_ready() else _WARMING_UP
            fields = {"command": self._command_id, "message": words, "done": done, "of": of}
            await self._tab.send(None, ("working", fields))
            await asyncio.sleep(_REMINDER_SECONDS)
