"""Putting games into the history: as they end, from a merged player, or from a download."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from game.features.history import migration, model, store
from game.features.history.model import Entry, Timeline
from game.model.errors import UnreadableError
from game.model.game import Game
from game.model.kinds import Practice
from game.players.caller import Caller
from game.store.transaction import Transaction


async def record(tx: Transaction, game: Game) -> None:
    # Damage in the history must not stop play. It is logged where it is found.
    with suppress(UnreadableError):
        await add(tx, model.entry_for(game, tx.played_ms))


async def add(tx: Transaction, entry: Entry) -> None:
    """A game has one entry, that of its best finish. Entries may arrive in any order."""
    timeline, earlier = await _find_timeline(tx), await store.find(tx, entry.game)
    if earlier is None or earlier.imported:
        timeline.place(entry, tx.now_ms)
        await _note_attempt(tx, entry)
        await store.make_room(tx, 0 if earlier else 1)
        await store.put(tx, entry)
    elif better := model.improved(earlier, entry):
        timeline.place(better, tx.now_ms)
        await store.put(tx, better)


async def take_in(caller: Caller, batch: Sequence[Entry]) -> None:
    """Entries that have their places already. Taking one in again changes nothing."""

    async def change(tx: Transaction) -> None:
        timeline = await _find_timeline(tx)
        # Reading them all at once saves a round trip for each.
        await asyncio.gather(*(_find_if_readable(tx, entry.game) for entry in batch))
        for entry in batch:
            with suppress(UnreadableError):
                await _take_in(tx, timeline, replace(entry))

    await caller.store.transact(change)
    await caller.store.transact(lambda tx: store.make_room(tx, 0))
    caller.store.trim_cache(None)


async def _take_in(tx: Transaction, timeline: Timeline, entry: Entry) -> None:
    if stored := await store.find(tx, entry.game):
        entry = _combined(stored, entry)
    if entry is stored:
        return
    if not entry.imported:
        timeline.newest_ms = max(timeline.newest_ms, entry.position_ms)
        if not entry.repeat:
            await _note_attempt(tx, entry)
    await store.put(tx, entry)


def _combined(stored: Entry, other: Entry) -> Entry:
    """Two entries of one game. What this site saw comes before what a file says."""
    if stored.imported != other.imported:
        return other if stored.imported else stored
    earlier, later = sorted((stored, other), key=store.place_of)
    return model.improved(earlier, later) or earlier


async def _find_timeline(tx: Transaction) -> Timeline:
    with suppress(UnreadableError):
        return await migration.find_timeline(tx)
    return Timeline()


async def _note_attempt(tx: Transaction, entry: Entry) -> None:
    """A game from offline play or from a merge can turn out to have been the first attempt."""
    first_id = await store.first_attempt(tx, entry.deal_id)
    if entry.kind == Practice.name:
        # A copy that ends before its original must not take the original out of the handicap.
        entry.repeat = True
        return
    if first_id not in ("", entry.game):
        first = await _find_if_readable(tx, first_id)
        if first is None or first.position_ms <= entry.position_ms:
            entry.repeat = True
            return
        first.repeat = True
        await store.put(tx, first)
    await store.put_first_attempt(tx, entry)


async def _find_if_readable(tx: Transaction, game_id: str) -> Entry | None:
    with suppress(UnreadableError):
        return await store.find(tx, game_id)
    return None
