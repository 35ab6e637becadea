"""What players can do with their own data: rename and reset."""

from game.model import limits
from game.model.errors import NotAllowedError, NotFoundError
from game.model.player import Player, Record
from game.players import names
from game.players.caller import Caller
from game.players.listener import Listener
from game.store.transaction import Transaction


async def rename(caller: Caller, text: str) -> names.Name:
    name = names.cleaned(text)

    async def change(tx: Transaction) -> None:
        player = await caller.find_or_create_player(tx)
        if player.is_name_locked:
            raise NotAllowedError("name_locked")
        player.name, player.kept = name, True
        tx.charges += (limits.RENAMES,)

    await caller.transact(change)
    await _announce_name(caller)
    return name or names.generated(caller.player_id)


async def remove_name(caller: Caller, *, lock: bool = False) -> names.Name:
    """For the host. Returns the generated name that takes its place."""

    async def change(tx: Transaction) -> None:
        player = await _require_player(tx)
        player.name = None
        player.is_name_locked |= lock

    await caller.transact(change)
    await _announce_name(caller)
    return names.generated(caller.player_id)


async def unlock_name(caller: Caller) -> None:
    async def change(tx: Transaction) -> None:
        (await _require_player(tx)).is_name_locked = False

    await caller.transact(change)


async def reset_statistics(caller: Caller) -> None:
    async def change(tx: Transaction) -> None:
        player = await caller.find_or_create_player(tx)
        # A record is known by its start, so no two may share one.
        player.record = Record(since_ms=max(tx.now_ms, player.record.since_ms + 1), was_reset=True)

    await caller.transact(change)


async def _require_player(tx: Transaction) -> Player:
    player = await tx.find_player()
    if player is None:
        raise NotFoundError("no_such_player")
    return player


async def _announce_name(caller: Caller) -> None:
    for listener in caller.services.listeners(Listener):
        await listener.renamed(caller)
