"""What rounds do at each event in a player's life."""

from typing import Any

from game.features.rounds import entries, holes, listing, matchmaking, merging, store
from game.features.rounds.model import PendingStrokes
from game.model.game import Game
from game.model.player import Record
from game.players import outbox
from game.players.caller import Caller
from game.players.listener import Listener, MergedPlayer


class RoundsListener(Listener):
    player_parts = (entries.PART, matchmaking.PART)

    async def move_stored(self, caller: Caller, game: Game) -> None:
        await holes.report_progress(caller, game)

    async def deliver(self, caller: Caller, entry: dict[str, Any]) -> bool:
        if pending := outbox.read(PendingStrokes, entry):
            await holes.post_strokes(caller, pending.round)
        return pending is not None

    async def renamed(self, caller: Caller) -> None:
        for code in await entries.codes(caller.services, caller.player_id):
            await store.announce(caller.services, code)

    async def progress(self, caller: Caller, record: Record) -> dict[str, Any]:
        return {"rounds": await listing.own_strokes(caller)}

    async def merge(self, caller: Caller, merged: MergedPlayer) -> None:
        await merging.merge(caller, merged.id)
        await matchmaking.merge_requests(caller, merged.id)

    async def erase(self, caller: Caller) -> None:
        services, player = caller.services, caller.player_id
        for card in await entries.scorecards(services, player):
            await store.change(services, card.code, lambda card: card.unseat(player))
