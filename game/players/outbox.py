"""A transactional outbox, for results that belong in another cluster slot than the player's.

An entry is stored with the move that made it, and removed after an idempotent write to the
leaderboard or scorecard. After a crash, the player's next visit delivers it.
"""

from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec

from game.model.errors import RefusalError
from game.model.player import Player
from game.store.transaction import Transaction

if TYPE_CHECKING:
    from game.players.caller import Caller

E = TypeVar("E", bound=msgspec.Struct)


def add(player: Player, entry: msgspec.Struct) -> None:
    """``entry`` is a struct with a tag that no other feature uses."""
    # Through JSON, so that it equals the same entry read back from Redis.
    player.outbox.append(msgspec.json.decode(msgspec.json.encode(entry)))


def read(kind: type[E], entry: dict[str, Any]) -> E | None:
    """None if the entry is of another kind, or of a form that only a later version can read."""
    try:
        return msgspec.convert(entry, kind)
    except msgspec.ValidationError:
        return None


async def deliver(caller: "Caller", player: Player) -> None:
    delivered = []
    for entry in player.outbox:
        # On a cluster, one shard may be away while the others take their entries.
        with suppress(RefusalError):
            for listener in caller.services.listeners:
                if await listener.deliver(caller, entry):
                    delivered.append(entry)

    async def remove_delivered(tx: Transaction) -> None:
        if stored := await tx.find_player():
            stored.outbox = [entry for entry in stored.outbox if entry not in delivered]

    if delivered:
        with suppress(RefusalError):
            await caller.store.transact(remove_delivered)
