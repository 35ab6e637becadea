"""A player, as the sender of one request or of one socket's commands."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from game.model import limits
from game.model.errors import ErasedError
from game.model.player import Player, Record
from game.players import outbox
from game.players.services import Services
from game.store import players
from game.store.player_store import PlayerStore
from game.store.rate_limiter import RateLimiter
from game.store.transaction import Transaction

T = TypeVar("T")


class Caller:
    __slots__ = ("connection_id", "latest_record", "limiter", "player_id", "services", "store")

    def __init__(
        self, services: Services, player_id: str, address: str = "", connection_id: str = ""
    ) -> None:
        self.services = services
        self.player_id = player_id
        self.connection_id = connection_id
        self.limiter = RateLimiter(
            services.redis, player_id, limits.network_of(address), enabled=services.rate_limits
        )
        self.store = PlayerStore(
            services.redis, services.now_ms, self.limiter, services.player_parts, connection_id
        )
        # Set by a change that read the player, for the next reply to carry.
        self.latest_record: Record | None = None

    async def transact(self, change: Callable[[Transaction], Awaitable[T]]) -> T:
        """Store a change, and then deliver whatever is in the player's outbox."""
        outcome, player = await self.store.transact(change)
        if player:
            self.latest_record = player.record
            await outbox.deliver(self, player)
        return outcome

    async def find_or_create_player(self, tx: Transaction) -> Player:
        """A new player counts against the network's limit."""
        if await tx.find_player() is None:
            await self._refuse_erased()
            tx.charges += (limits.NEW_PLAYERS,)
        return await tx.player()

    async def visit(self) -> None:
        """Renew the player's data, and deliver what a crash left in the outbox."""
        services = self.services
        player = await players.load(services.redis, self.player_id)
        if player is None:
            await self._refuse_erased()
            return
        await players.renew(
            services.redis, self.player_id, player, services.player_parts, services.now_ms()
        )
        await outbox.deliver(self, player)

    async def _refuse_erased(self) -> None:
        if await players.was_erased(self.services.redis, self.player_id):
            raise ErasedError("erased")
