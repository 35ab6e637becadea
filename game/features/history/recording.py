"""Putting a game into the history, in the transaction that ends it."""

from contextlib import suppress

from game.features.history import migration, model, store
from game.features.history.model import Entry, Timeline
from game.model.errors import UnreadableError
from game.model.game import Game
from game.store.transaction import Transaction


async def record(tx: Transaction, game: Game) -> None:
    # Damage in the history must not stop play. It is logged where it is found.
    with suppress(UnreadableError):
        await add(tx, model.entry_for(game, tx.played_ms))


async def add(tx: Transaction, entry: Entry) -> None:
    """A game has one entry, that of its best finish. Entries may arrive in any order."""
    try:
        timeline = await migration.find_timeline(tx)
    except UnreadableError:
        timeline = Timeline()
    earlier = await store.find(tx, entry.game)
    if earlier is None:
        timeline.place(entry, tx.now_ms)
        await _note_attempt(tx, entry)
        await store.make_room(tx)
        await store.put(tx, entry)
    elif better := model.improved(earlier, entry):
        timeline.place(better, tx.now_ms)
        await store.put(tx, better)


async def _note_attempt(tx: Transaction, entry: Entry) -> None:
    """A game that was played offline can turn out to have been the first attempt at its deal."""
    if first_id := await store.first_attempt(tx, entry.deal_id):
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
