"""What the history does at each event in a player's life."""

from functools import partial
from typing import Any

import msgspec

from game.engine.position import Status
from game.engine.rules import Rules
from game.features.daily.kind import Daily
from game.features.history import (
    caps,
    grading,
    importing,
    migration,
    recording,
    released,
    replay_store,
    replays,
    store,
    unfinished,
    view,
)
from game.features.rounds.kind import Hole
from game.model.game import Game
from game.play.handicaps import HandicapKeeper
from game.play.past_games import Finish, GameArchive, PastGame
from game.players.caller import Caller
from game.players.download import Download
from game.players.listener import ImportStep, MergedPlayer
from game.store.transaction import Transaction


class HistoryListener(GameArchive, HandicapKeeper):
    player_parts = (
        store.ENTRIES_PART,
        store.INDEX_PART,
        store.DEALS_PART,
        store.TIMELINE_PART,
        caps.PART,
        unfinished.PART,
        released.ENTRIES_PART,
        released.GRADES_PART,
    )

    async def card_drawn(self, tx: Transaction, game: Game) -> None:
        if isinstance(game.kind, Daily | Hole):
            await unfinished.note(tx, game)

    async def game_finished(self, tx: Transaction, game: Game) -> None:
        if isinstance(game.kind, Daily | Hole):
            await unfinished.record(game.id, tx)
        await recording.record(tx, game)

    async def game_replaced(self, tx: Transaction, game: Game) -> None:
        if game.is_started and not game.was_won:
            await recording.record(tx, game)

    async def move_stored(self, caller: Caller, game: Game) -> None:
        # A first move follows a game that was given up, handed in or synced.
        if game.moves == 1 or game.history.position.status is not Status.PLAYING:
            caller.services.get(grading.Grader).start_soon(caller)

    async def playing_handicap(self, caller: Caller, rules: Rules, wait: float) -> float | None:
        await unfinished.record_all(caller)
        return await grading.playing_handicap(caller, rules, wait)

    async def past_game(self, caller: Caller, game_id: str, finish: Finish) -> PastGame | None:
        entry = await migration.find_entry(caller, game_id)
        if entry is None or not entry.knows_stock:
            return None
        is_sealed = entry.is_sealed(caller.services.now_ms())
        return PastGame(entry.replayed(finish), entry.number, is_sealed, entry.ended_ms)

    async def export(self, caller: Caller) -> dict[str, Any]:
        await unfinished.record_all(caller)
        now_ms, history = caller.services.now_ms(), await migration.open_history(caller)
        # Encoded a batch at a time, because encoding a long history at once would stall the worker.
        lines = [
            msgspec.json.encode(view.export_view(entry, now_ms))
            async for batch in history.batches()
            for entry in batch
        ]
        games = msgspec.Raw(b"[\n%b\n]" % b",\n".join(lines))
        codes = await replay_store.codes_of(caller.services.redis, caller.player_id)
        return {"history": games, "replays": [replays.address_of(code) for code in codes]}

    async def read_download(self, download: Download) -> ImportStep:
        return partial(importing.store_entries, await importing.read_entries(download))

    async def merge(self, caller: Caller, merged: MergedPlayer) -> None:
        redis = caller.services.redis
        async for batch in migration.batches_of(redis, merged.id):
            await recording.take_in(caller, batch)
        await unfinished.merge(caller, merged.id)
        uptime_ms = await caller.services.uptime.now_ms()
        await caps.merge(caller, merged.id, uptime_ms)
        await replay_store.copy_index(redis, merged.id, caller.player_id, uptime_ms)
        await caller.undo_if_erased(partial(self.erase, caller))

    async def erase(self, caller: Caller) -> None:
        await replay_store.remove_all(caller.services.redis, caller.player_id)
