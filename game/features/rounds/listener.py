"""What rounds do at each event in a player's life."""

from typing import Any

from game.features.rounds import entries, holes
from game.features.rounds.model import PendingStrokes
from game.features.rounds.store import ScorecardStore
from game.model.game import Game
from game.model.player import Record
from game.players import outbox
from game.players.caller import Caller
from game.players.listener import Listener


class RoundsListener(Listener):
    player_parts = (entries.PART,)

    async def move_stored(self, caller: Caller, game: Game) -> None:
        await holes.report_progress(caller, game)

    async def deliver(self, caller: Caller, entry: dict[str, Any]) -> bool:
        if pending := outbox.read(PendingStrokes, entry):
            store = ScorecardStore(caller.services.redis, pending.round)
            await store.post_strokes(caller.player_id, pending.number, pending.strokes)
        return pending is not None

    async def renamed(self, caller: Caller) -> None:
        for entry in await entries.load_all(caller):
            await ScorecardStore(caller.services.redis, entry.round).announce()

    async def progress(self, caller: Caller, record: Record) -> dict[str, Any]:
        return {
            "rounds": [
                {
                    "round": entry.round,
                    "rules": entry.rules,
                    "holes": entry.holes,
                    "strokes": entry.strokes,
                    "expires_ms": entry.expires_ms,
                }
                for entry in await entries.load_all(caller)
            ]
        }

    async def erase(self, caller: Caller) -> None:
        for entry in await entries.load_all(caller):
            await ScorecardStore(caller.services.redis, entry.round).unseat(caller.player_id)
