"""What the daily does at each event in a player's life."""

import asyncio
from typing import Any

from game.engine.rules import DAILY_RULES
from game.features.daily import calendar, importing, merging, progress, results
from game.features.daily.kind import Daily
from game.features.daily.leaderboards import Leaderboards
from game.features.daily.model import PendingResult
from game.model.game import Game
from game.model.player import Record
from game.players import outbox
from game.players.caller import Caller
from game.players.download import Download
from game.players.listener import ImportStep, Listener, MergedPlayer
from game.store import players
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

    async def export(self, caller: Caller) -> dict[str, Any]:
        redis, player_id = caller.services.redis, caller.player_id
        player, entries = (
            await players.load(redis, player_id),
            await calendar.load_all(redis, player_id),
        )
        return {"days": progress.day_views(entries, player.record if player else None)}

    async def read_download(self, download: Download) -> ImportStep | None:
        return await importing.read(download)

    async def merge(self, caller: Caller, merged: MergedPlayer) -> None:
        await merging.merge(caller, merged)

    async def erase(self, caller: Caller) -> None:
        redis, player_id = caller.services.redis, caller.player_id
        for day in await calendar.stored_dates(redis, player_id):
            boards = (Leaderboards(redis, day, rules) for rules in DAILY_RULES)
            await asyncio.gather(*(each.remove(player_id) for each in boards))
