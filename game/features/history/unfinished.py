"""Dailies and holes that were begun and not finished.

No new deal replaces them, so they would otherwise never count. Each is noted at every draw, where
the decisions become final, and enters the history when the handicap is next needed. A later finish
takes its place.
"""

from contextlib import suppress
from functools import partial
from typing import Final

from game.features.history import model, recording
from game.features.history.model import Entry
from game.model.errors import UnreadableError
from game.model.game import Game
from game.players.caller import Caller
from game.store import codec, keys
from game.store.transaction import Transaction

# A hash of entries, by game.
PART: Final = "history:unfinished"


async def note(tx: Transaction, game: Game) -> None:
    address, entry = tx.address(PART, game.id), model.entry_for(game, tx.played_ms)
    entry.finished = False
    with suppress(UnreadableError):
        earlier = await tx.find(Entry, address)
        await tx.put(address, (earlier and model.improved(earlier, entry)) or entry)


async def record(game_id: str, tx: Transaction) -> None:
    address = tx.address(PART, game_id)
    with suppress(UnreadableError):
        if entry := await tx.find(Entry, address):
            await recording.add(tx, entry)
            await tx.put(address, b"")


async def record_all(caller: Caller) -> None:
    for game_id in await caller.services.redis.call(
        "HKEYS", keys.of_player(caller.player_id, PART)
    ):
        await caller.store.transact(partial(record, game_id.decode()))


async def merge(caller: Caller, merged_id: str) -> None:
    key = keys.of_player(merged_id, PART)
    for raw in await caller.services.redis.call("HVALS", key):
        if entry := codec.decode_or_skip(Entry, raw, key):
            await recording.take_in(caller, [entry])
