"""A player's handicap and grades, for the features that give strokes. The history keeps them."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from game.engine.rules import Rules
from game.players.caller import Caller
from game.players.listener import Listener
from game.solver.answers import Habit

_WAIT_SECONDS: Final = 2


class Decision(NamedTuple):
    game: str
    # Counted from 1.
    move: int
    cards_cost: float
    habit: Habit | None


class HandicapKeeper(Listener):
    async def playing_handicap(self, caller: Caller, rules: Rules, wait: float) -> float | None:
        return None

    async def costliest_decision(self, caller: Caller, game_ids: Sequence[str]) -> Decision | None:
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


async def costliest_decision(caller: Caller, game_ids: Sequence[str]) -> Decision | None:
    """In the player's own ended games, which it grades if need be. None without a mistake."""
    for keeper in caller.services.listeners(HandicapKeeper):
        return await keeper.costliest_decision(caller, game_ids)
    return None
