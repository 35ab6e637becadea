"""The events in a player's life. A feature subclasses Listener and overrides those it needs."""

from typing import Any, ClassVar

from game.model.game import Game
from game.model.player import Record
from game.players.caller import Caller, OutboxHandler
from game.store.transaction import Transaction


class Listener(OutboxHandler):
    # The last parts of the feature's keys in the player's slot. They are renewed and erased with
    # the player.
    player_parts: ClassVar[tuple[str, ...]] = ()

    # These three run inside the move's transaction, for every kind of game.

    async def game_started(self, tx: Transaction, game: Game) -> None:
        """The first move was made."""

    async def game_finished(self, tx: Transaction, game: Game) -> None:
        """It was won, stuck or handed in. After an undo, a game can finish again."""

    async def game_replaced(self, tx: Transaction, game: Game) -> None:
        """Another deal has become the current game. This one may be in any state."""

    async def move_stored(self, caller: Caller, game: Game) -> None:
        """After the commit of a move. It is not called again if the process dies."""

    async def renamed(self, caller: Caller) -> None:
        """The player's name has changed."""

    async def progress(self, caller: Caller, record: Record) -> dict[str, Any]:
        """Fields for ``/api/progress/``. The download has them too."""
        return {}

    async def export(self, caller: Caller) -> dict[str, Any]:
        """Further fields for the download."""
        return {}

    async def erase(self, caller: Caller) -> None:
        """Remove the player from keys outside their own slot. It may be called again.

        The player's own keys can still be read, but a transaction on them is refused.
        """
