"""Choosing the number of a new deal."""

import asyncio
from contextlib import suppress
from typing import Final

from game.analysis.client import SolverClient
from game.engine.levels import Level
from game.engine.rules import Rules
from game.model.errors import RateLimitedError
from game.play.dealing import Deal, current_game, random_number
from game.play.levels import LevelledDeals
from game.players.caller import Caller

# Enough for the solver to load, but not for its first compile after an install.
_FIRST_DEAL_SECONDS: Final = 10
# A newcomer waits less, and then gets one of these Easy deals.
_FIRST_EASY_SECONDS: Final = 1
KNOWN_EASY: Final = {
    Rules.CLASSIC: (100051, 100083, 100478, 100668, 100706, 101208, 101485, 101935, 102114, 102411),
    Rules.RELAXED: (100001, 100014, 100032, 100041, 100050, 100051, 100084, 100091, 100110, 100115),
    Rules.STRICT: (100711, 104009, 105368, 105463, 105575, 105887, 108466, 109808, 110469, 110977),
}


async def first_deal(
    caller: Caller, solver: SolverClient, rules: Rules, level: Level | None
) -> Deal:
    """For a player who may have no game yet. Any shuffle is better than a long wait."""
    services = caller.services
    if level and not await caller.transact(current_game):
        is_easy = level is Level.EASY
        with suppress(TimeoutError, RateLimitedError):
            async with asyncio.timeout(_FIRST_EASY_SECONDS if is_easy else _FIRST_DEAL_SECONDS):
                (number,) = await services.get(LevelledDeals).take(solver, rules, level)
                return Deal(rules, number, level)
        if is_easy:
            return Deal(rules, services.random.choice(KNOWN_EASY[rules]), level)
    return Deal(rules, random_number(services))
