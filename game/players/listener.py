"""The events in a player's life. A feature subclasses Listener and overrides those it needs."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, ClassVar, TypeAlias

from game.model.game import Game
from game.model.player import Player, Record
from game.players.caller import Caller, OutboxHandler
from game.players.download import Download
from game.store.transaction import Transaction

ImportStep: TypeAlias = Callable[[Caller], Awaitable[None]]


@dataclass(frozen=True, slots=True)
class MergedPlayer:
    """A player who is being merged into another. Their keys can be read, and no longer change."""

    id: str
    player: Player
    survivor_since_ms: int

    def counted_in(self, since_ms: int | None) -> int | None:
        """What their record had counted, the survivor's record now has."""
        return self.survivor_since_ms if since_ms == self.player.record.since_ms else since_ms


class Listener(OutboxHandler):
    # The last parts of the feature's keys in the player's slot. They are renewed and erased with
    # the player.
    player_parts: ClassVar[tuple[str, ...]] = ()

    # These four run inside the move's transaction, for every kind of game.

    async def game_started(self, tx: Transaction, game: Game) -> None:
        """The first move was made."""

    async def card_drawn(self, tx: Transaction, game: Game) -> None:
        """Called after ``game_started`` and before ``game_finished``, if the draw is either."""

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

    async def read_download(self, download: Download) -> ImportStep | None:
        """Check the feature's parts of a download, and return the step that stores them.

        No step runs unless every part is good. A step may be repeated, must count nothing twice,
        and touches only the player's own slot.
        """
        return None

    async def merge(self, caller: Caller, merged: MergedPlayer) -> None:
        """Give the caller all that the merged player had, in their own slot and in others.

        It may be called again, or by two processes at once, and the caller may be playing. Their
        games have been copied already, under the same ids. Their own keys are deleted afterwards.
        """

    async def erase(self, caller: Caller) -> None:
        """Remove the player from keys outside their own slot. It may be called again.

        The player's own keys can still be read, but a transaction on them is refused.
        """
