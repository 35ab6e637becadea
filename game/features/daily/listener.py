"""What the daily does at each event in a player's life."""

from typing import Any

from game.features.daily import calendar, progress, results
from game.features.daily.kind import Daily
from game.features.daily.leaderboards import Leaderboards
from game.features.daily.model import PendingResult
from game.model import days, lifetimes
from game.model.game import Game
from game.model.player import Record
from game.players import outbox
from game.players.caller import Caller
from game.players.listener import Listener
from game.store.transaction import Transaction


class DailyListener(Listener):
    player_parts = calendar.PLAYER_PARTS

    async def game_started(self, tx: Transaction, game: Game) -> None:
        if isinstance(game.kind, Daily):
            await results.note_start(tx, game, game.kind)

    async def game_finished(self, tx: Transaction, game: Game) -> None:
        if isinstance(game.kind, Daily):
            await results.note_finish(tx, game, game.kind)

    async def deliver(self, caller: Caller, entry: dict[str, Any]) -> bool:
        if pending := outbox.read(PendingResult, entry):
            await results.post(caller, pending)
        return pending is not None

    async def progress(self, caller: Caller, record: Record) -> dict[str, Any]:
        return await progress.load(caller, record, zone=None)

    async def erase(self, caller: Caller) -> None:
        redis = caller.services.redis
        oldest_board = days.day_of(caller.services.now_ms()) - lifetimes.LEADERBOARD
        for entry in await calendar.load_all(redis, caller.player_id):
            if entry.best and entry.date >= oldest_board:
                await Leaderboards(redis, entry.date, entry.rules).remove(caller.player_id)
