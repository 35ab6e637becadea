"""Starting a player's history from what earlier releases stored. It happens once, on first use."""

import logging
from collections.abc import AsyncIterator

from game.engine.position import Status
from game.features.history import model, released, store
from game.features.history.model import Entry, Timeline
from game.features.history.store import EntryReader
from game.features.rounds.kind import Hole
from game.model import lifetimes
from game.model.game import Game
from game.players.caller import Caller
from game.runtime.clock import in_ms
from game.store import keys, players
from game.store.client import RedisClient
from game.store.read_cache import ReadCache
from game.store.transaction import Transaction

log = logging.getLogger(__name__)


async def open_history(caller: Caller) -> EntryReader:
    """Every read starts here. A visitor who has nothing stored is given nothing."""

    async def change(tx: Transaction) -> None:
        if await tx.find_player():
            await find_timeline(tx)

    redis, player_id = caller.services.redis, caller.player_id
    if not await redis.call("EXISTS", keys.of_player(player_id, store.TIMELINE_PART)):
        await caller.store.transact(change)
    return EntryReader(redis, player_id)


async def find_entry(caller: Caller, game_id: str) -> Entry | None:
    return next(iter(await (await open_history(caller)).load([game_id])), None)


async def batches_of(redis: RedisClient, player_id: str) -> AsyncIterator[list[Entry]]:
    """The history of a player who takes no more writes, and so cannot be migrated."""
    if not await redis.call("EXISTS", keys.of_player(player_id, store.TIMELINE_PART)):
        never_committed = Transaction(ReadCache(redis), player_id, "", 0)
        timeline, entries = Timeline(), await _take_released(never_committed)
        for entry in entries:
            timeline.place(entry, entry.ended_ms)
        for first in range(0, len(entries), store.BATCH):
            yield entries[first : first + store.BATCH]
    async for batch in EntryReader(redis, player_id).batches():
        yield batch


async def find_timeline(tx: Transaction) -> Timeline:
    """Every write starts here. A history that has no timeline has not been migrated."""
    address = tx.address(store.TIMELINE_PART)
    if timeline := await tx.find(Timeline, address):
        return timeline
    timeline, entries, deals = Timeline(), await _take_released(tx), set()
    for entry in entries:
        timeline.place(entry, entry.ended_ms)
        entry.repeat = entry.deal_id in deals
        deals.add(entry.deal_id)
        if not entry.repeat:
            await store.put_first_attempt(tx, entry)
        await store.put(tx, entry)
    await tx.put(address, timeline)
    return timeline


async def _take_released(tx: Transaction) -> list[Entry]:
    """Oldest first."""
    list_key, grades_key = (
        tx.address(p).key for p in (released.ENTRIES_PART, released.GRADES_PART)
    )
    packed = await tx.redis.call("LRANGE", list_key, 0, -1)
    grades = await tx.redis.call("GET", grades_key) or b""
    readable = [entry for raw in packed if (entry := released.read_entry(raw))]
    # Release 1.1 could list a game twice, and showed the newer entry.
    listed = {entry.game: entry for entry in reversed(readable)}
    entries = list(listed.values())
    released.add_grades(grades, entries)
    if len(readable) < len(packed):
        log.error("Some entries at %s cannot be read, so the key is left as it is", list_key)
    elif packed or grades:
        await tx.queue("DEL", list_key)
        await tx.queue("DEL", grades_key)
    if grades.startswith(released.HAS_STORED_GAMES):
        return entries
    # Release 1.0 kept no history, only the games themselves.
    unlisted = [
        model.entry_for(game, _estimated_end_ms(game))
        async for game in players.games(tx.redis, tx.player_id)
        if game.id not in listed and _has_ended(game)
    ]
    return sorted(unlisted, key=lambda each: each.ended_ms) + entries


def _estimated_end_ms(game: Game) -> int:
    """A game does not store its end. A hole handed in untouched has only its round's start."""
    if game.first_move_ms is None and isinstance(game.kind, Hole):
        return game.kind.expires_ms - in_ms(lifetimes.ROUND)
    return (game.first_move_ms or 0) + game.elapsed_ms


def _has_ended(game: Game) -> bool:
    if game.kind.ends_by_hand_in:
        return game.kind.is_closed
    if not game.is_started:
        return False
    return bool(game.replaced_by) or game.history.position.status is not Status.PLAYING
