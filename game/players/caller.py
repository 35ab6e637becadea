"""A player, as the sender of one request or of one socket's commands."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar

from game.model import limits
from game.model.access import Credential
from game.model.errors import ErasedError, MergedError, RefusalError
from game.model.player import Player, Record
from game.players.services import Services
from game.store import access, erasures, players
from game.store.player_store import PlayerStore
from game.store.rate_limiter import RateLimiter
from game.store.transaction import Transaction

T = TypeVar("T")


class OutboxHandler:
    async def deliver(self, caller: "Caller", entry: dict[str, Any]) -> bool:
        """Write an outbox entry to where it belongs, idempotently. False if it is another's."""
        return False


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
            services.redis,
            services.now_ms,
            services.uptime,
            self.limiter,
            services.player_parts,
            connection_id,
        )
        # Set by a change that read the player, for the next reply to carry.
        self.latest_record: Record | None = None

    @property
    def credential(self) -> Credential | None:
        return self.store.credential

    async def transact(self, change: Callable[[Transaction], Awaitable[T]]) -> T:
        """Store a change, and then deliver whatever is in the player's outbox."""
        outcome, player = await self.store.transact(change)
        if player:
            self.latest_record = player.record
            await self._deliver_outbox(player)
        return outcome

    async def find_or_create_player(self, tx: Transaction) -> Player:
        """A new player counts against the network's limit."""
        if await tx.find_player() is None:
            await self._refuse_erased()
            tx.charges += (limits.NEW_PLAYERS,)
        return await tx.player()

    async def visit(self) -> Player | None:
        """Renew the player's data, and deliver what a crash left in the outbox."""
        services = self.services
        await self._refuse_erased()
        if player := await players.load(services.redis, self.player_id):
            parts, uptime_ms = services.player_parts, await services.uptime.now_ms()
            await players.renew(services.redis, self.player_id, player, parts, uptime_ms)
            await self._deliver_outbox(player)
        return player

    async def undo_if_erased(self, undo: Callable[[], Awaitable[object]]) -> None:
        """Call this after writing the player into another slot, which an erase may have passed.

        A merge may have passed too. The request is then sent again, and reaches the survivor.
        """
        try:
            await self._refuse_erased()
            if (
                self.credential
                and (await access.load(self.services.redis, self.player_id)).merged_into
            ):
                raise MergedError("merged")
        except ErasedError:
            await undo()
            raise

    async def _refuse_erased(self) -> None:
        if await erasures.was_erased(self.services.redis, self.player_id):
            raise ErasedError("erased")

    async def _deliver_outbox(self, player: Player) -> None:
        delivered = []
        for entry in player.outbox:
            # On a cluster, one shard may be away while the others take their entries.
            with suppress(RefusalError):
                for handler in self.services.listeners(OutboxHandler):
                    if await handler.deliver(self, entry):
                        delivered.append(entry)

        async def remove_delivered(tx: Transaction) -> None:
            if stored := await tx.find_player():
                stored.outbox = [entry for entry in stored.outbox if entry not in delivered]

        if delivered:
            with suppress(RefusalError):
                await self.store.transact(remove_delivered)
