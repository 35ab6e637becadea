"""Merging one player into another, who survives.

The players are in different cluster slots, so no commit can hold both. The merged player first
stops taking writes. Every later step can be repeated, so any process can finish what a crash left.
In the end only an alias remains, which leads their old cookies to the survivor.
"""

import asyncio
import copy
from contextlib import suppress
from functools import partial
from typing import Final

from game.model import lifetimes, timer
from game.model.access import Access, Credential
from game.model.errors import ErasedError, RefusalError
from game.model.game import Game
from game.model.player import Player
from game.players import combining, erasing, ids
from game.players.caller import Caller, OutboxHandler
from game.players.listener import Listener, MergedPlayer
from game.players.services import Services
from game.runtime.background import SingleFlight
from game.store import access, erasures, logins, merges, players, pubsub
from game.store.transaction import Transaction

# Older aliases still work. They are no longer searched for ids that were hashed from them.
_MOST_MERGED_IDS: Final = 64


class _Running(SingleFlight[str, None]):
    def __init__(self, services: Services) -> None:
        super().__init__()


async def merge(services: Services, source_id: str, survivor_id: str) -> None:
    """Either player may have been merged meanwhile, and then stands for their own survivor."""
    while True:
        source_id, survivor_id = [await survivor_of(services, p) for p in (source_id, survivor_id)]
        if source_id == survivor_id:
            return
        if await erasures.was_erased(services.redis, survivor_id):
            raise ErasedError("erased")
        if await erasures.was_erased(services.redis, source_id):
            return
        await _finish(services, *await merges.begin(services.redis, source_id, survivor_id))


async def survivor_of(services: Services, player_id: str) -> str:
    while alias := (await settled_access(services, player_id)).merged_into:
        player_id = alias.player
    return player_id


async def settled_access(services: Services, player_id: str) -> Access:
    """If the player is being merged, once that is complete."""
    stored = await access.load(services.redis, player_id)
    if stored.merged_into and player_id in await merges.unfinished(services.redis):
        await _finish(services, player_id, stored.merged_into.player)
    return stored


async def finish_interrupted(services: Services, grace_seconds: float) -> None:
    """Those that are still unfinished after the grace. The others were under way elsewhere."""
    begun = await merges.unfinished(services.redis)
    await asyncio.sleep(grace_seconds)
    for pair in begun and begun.items() & (await merges.unfinished(services.redis)).items():
        with suppress(RefusalError):
            await _finish(services, *pair)


async def _finish(services: Services, source_id: str, survivor_id: str) -> None:
    """It goes on even if the request that asked for it is cancelled."""
    await services.get(_Running).result(source_id, partial(_run, services, source_id, survivor_id))


async def _run(services: Services, source_id: str, survivor_id: str) -> None:
    redis = services.redis
    if await _close(services, source_id, survivor_id):
        with suppress(RefusalError):
            await pubsub.broadcast(redis, pubsub.AccessChanged(source_id))
        try:
            await _move_everything(Caller(services, survivor_id), source_id)
        except ErasedError:
            # The survivor was erased meanwhile, and by then this player was a part of them.
            await erasing.erase(Caller(services, source_id))
        else:
            alias_due_ms = await services.uptime.due_ms(lifetimes.PLAYER)
            await players.delete(redis, source_id, services.player_parts, alias_due_ms)
            if await erasures.was_erased(redis, survivor_id):
                await erasing.erase(Caller(services, source_id))
    await merges.end(redis, source_id)


async def _close(services: Services, source_id: str, survivor_id: str) -> bool:
    """False if the merge is void, because another merge or an erase came first."""
    theirs = await access.load(services.redis, survivor_id)
    was_erased = await erasures.was_erased(services.redis, source_id)

    def close(own: Access) -> None:
        if not (own.merged_into or own.is_erased or was_erased or theirs.merged_into):
            own.merged_into = Credential(player=survivor_id, sign_outs=theirs.sign_outs)

    alias = (await access.update(services.redis, source_id, close)).merged_into
    return alias is not None and alias.player == survivor_id


async def _move_everything(survivor: Caller, source_id: str) -> None:
    services = survivor.services
    source = await players.load(services.redis, source_id)
    merged = await survivor.transact(partial(_add_player, survivor, source_id, source))
    if source is None:
        return
    for entry in source.outbox:
        for handler in services.listeners(OutboxHandler):
            await handler.deliver(Caller(services, source_id), entry)
    async for game in players.games(services.redis, source_id):
        await survivor.transact(
            partial(_add_game, survivor, merged, game, game.id == source.current_game)
        )
    for listener in services.listeners(Listener):
        await listener.merge(survivor, merged)
    due_ms = await services.uptime.due_ms(lifetimes.LOGIN)
    for digest in source.logins:
        if link := await logins.load(services.redis, digest):
            link.player = survivor.player_id
            await logins.save(services.redis, digest, link, due_ms)
    for listener in services.listeners(Listener):
        await listener.renamed(survivor)


async def _add_player(
    survivor: Caller, source_id: str, source: Player | None, tx: Transaction
) -> MergedPlayer:
    player = await survivor.find_or_create_player(tx)
    if source_id not in player.merged_ids:
        taken_in = [*(source.merged_ids if source else ()), source_id]
        # The ids of browsers that never played are the first to give way.
        order = (
            (player.merged_ids, taken_in)
            if source and source.kept
            else (taken_in, player.merged_ids)
        )
        player.merged_ids = [*order[0], *order[1]][-_MOST_MERGED_IDS:]
        if source:
            owner, other = ids.owner_tag(tx.player_id), ids.owner_tag(source_id)
            combining.add_record(player.record, owner, source.record, other, imported=False)
            player.is_name_locked |= source.is_name_locked
            player.name = None if player.is_name_locked else player.name or source.name
            player.kept |= source.kept
            player.logins |= source.logins
            offers = filter(None, (player.key_offers, source.key_offers))
            player.key_offers = max(offers, key=lambda o: (o.made, o.days_played), default=None)
    return MergedPlayer(source_id, source or player, player.record.since_ms)


async def _add_game(
    survivor: Caller, merged: MergedPlayer, stored: Game, was_current: bool, tx: Transaction
) -> None:
    if await tx.game(stored.id):
        return
    game = copy.deepcopy(stored)
    game.counted_in, game.connections = merged.counted_in(game.counted_in), {}
    timer.update(game, tx.now_ms)
    await tx.add_game(game)
    if not was_current:
        return
    player = await tx.player()
    own = await tx.game_if_readable(player.current_game) if player.current_game else None
    # Of the two current games one is set aside, which costs no streak.
    kept, left = (game, own) if own is None or game.is_at_stake > own.is_at_stake else (own, game)
    player.current_game = kept.id
    if left:
        left.replaced_by = kept.id
        tx.push(left)
        for listener in survivor.services.listeners(Listener):
            await listener.game_replaced(tx, left)
