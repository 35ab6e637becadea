"""What the history does at each event in a player's life."""

from contextlib import suppress
from typing import Any

from game.features.history import recording, replay_store, replays, store, view
from game.features.history.grades import GradeBook
from game.model.errors import RefusalError
from game.model.game import Game
from game.play.past_games import Finish, GameArchive, PastGame
from game.players.caller import Caller
from game.store.transaction import Transaction


class HistoryListener(GameArchive):
    player_parts = (store.ENTRIES_PART, store.GRADES_PART)

    async def game_finished(self, tx: Transaction, game: Game) -> None:
        await recording.record(tx, game)

    async def game_replaced(self, tx: Transaction, game: Game) -> None:
        # A stuck game is in the history already, unless it ended before that began.
        if game.is_started and not game.was_won:
            await recording.record(tx, game)

    async def move_stored(self, caller: Caller, game: Game) -> None:
        # Older games expire within days, so they cannot wait for a look at the history.
        if recording.is_among_first(game):
            with suppress(RefusalError):
                await recording.import_stored_games(caller)

    async def past_game(self, caller: Caller, game_id: str, finish: Finish) -> PastGame | None:
        entry = await store.find(caller.services.redis, caller.player_id, game_id)
        if entry is None:
            return None
        is_sealed = entry.is_sealed(caller.services.now_ms())
        return PastGame(entry.replayed(finish), entry.number, is_sealed, entry.ended_ms)

    async def export(self, caller: Caller) -> dict[str, Any]:
        redis, now_ms = caller.services.redis, caller.services.now_ms()
        entries, book = await recording.load_for_display(caller)
        games = [
            view.game_view(entry, book or GradeBook(), now_ms) | view.export_view(entry)
            for entry in entries
        ]
        codes = await replay_store.codes_of(redis, caller.player_id)
        return {"history": games, "replays": [replays.address_of(code) for code in codes]}

    async def erase(self, caller: Caller) -> None:
        await replay_store.remove_all(caller.services.redis, caller.player_id)
