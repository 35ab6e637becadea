"""A player's handicap, for the features that give strokes. The history works it out."""

from game.engine.rules import Rules
from game.players.caller import Caller
from game.players.listener import Listener


class HandicapKeeper(Listener):
    async def playing_handicap(self, caller: Caller, rules: Rules) -> float | None:
        """Strokes over nine holes, up to date and capped. None until a game has counted."""
        return None


async def playing_handicap(caller: Caller, rules: Rules) -> float | None:
    for keeper in caller.services.listeners(HandicapKeeper):
        return await keeper.playing_handicap(caller, rules)
    return None
