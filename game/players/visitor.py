"""A player, as seen from one tab or one request."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from game import limits
from game.players import posting
from game.refusals import UnavailableError
from game.store import players
from game.store.formats import Player, Record
from game.store.ledger import Edit, Ledger

T = TypeVar("T")


class Visitor:
    __slots__ = (
        "entering",
        "game_id",
        "latest_record",
        "ledger",
        "network",
        "perhaps_on",
        "player_id",
        "tab",
        "visible",
    )

    def __init__(self, player_id: str, address: str = "", tab: str = "") -> None:
        self.player_id = player_id
        self.network = limits.network_of(address)
        self.tab = tab
        self.ledger = Ledger(player_id, tab)
        # The game that the tab is on, and whether it can be seen.
        self.game_id: str | None = None
        self.visible = True
        # The game that a change is taking it to, and those whose change got no answer from Redis.
        self.entering: str | None = None
        self.perhaps_on: tuple[str, ...] = ()
        # Set by a change that looked at the record, for the next reply to carry.
        self.latest_record: Record | None = None

    async def transact(self, change: Callable[[Edit], Awaitable[T]]) -> T:
        """Store a change, and then post any result that it, or an earlier one, left unposted."""
        outcome, player = await self.ledger.transact(change)
        if player:
            self.latest_record = player.record
            if player.unposted:
                # The change is safe whatever happens here: the next visit posts again.
                with suppress(UnavailableError):
                    await posting.post_unposted(self.ledger, player)
        return outcome

    async def admit(self, edit: Edit) -> Player:
        """The player. A new one counts against the network's limit."""
        if await edit.find_player() is None:
            await limits.NEW_PLAYERS.spend(self.network)
        return await edit.player()

    async def visit(self) -> None:
        """Renew the player's data, and post what a crash left unposted."""
        if player := await players.load(self.player_id):
            await players.renew(self.player_id, player)
            if player.unposted:
                await posting.post_unposted(self.ledger, player)
