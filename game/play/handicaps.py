"""A player's handicap, for the features that give strokes. The history works it out."""

from typing import Final

from game.engine.rules import Rules
from game.players.caller import Caller
from game.players.listener import Listener

_WAIT_SECONDS: Final = 2


class HandicapKeeper(Listener):
    async def playing_handicap(self, caller: Caller, rules: Rules, wait: float) -> float | None:
        return None


async def playing_handicap(
    caller: Caller, rules: Rules, wait: float = _WAIT_SECONDS
) -> float | None:
    """Strokes over nine holes, capped. None until a game has counted.

    Games are graded as they end. This waits at most ``wait`` seconds for any that are not yet.
    """
    for keeper in caller.services.listeners(HandicapKeeper):
        return await keeper.playing_handicap(caller, rules, wait)
    return None
