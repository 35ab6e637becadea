"""Fresh deals of each level. A few are kept ready, so that a new deal seldom waits."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Final

from game.analysis import level_jobs
from game.analysis.client import Progress, SolverClient
from game.analysis.pool import Priority
from game.engine.deals import numbered_deck
from game.engine.levels import Level, candidates_per_search
from game.engine.messages import Message
from game.engine.position import Position
from game.engine.rules import Rules
from game.model.errors import RefusalError
from game.play.dealing import random_number
from game.players.services import Services
from game.runtime.background import SingleFlight
from game.store import ready_deals

# A Hard deal costs a whole game by the coach, and the others a few milliseconds.
_KEPT_READY: Final = {Level.EASY: 16, Level.MEDIUM: 16, Level.HARD: 4}
_COST: Final = {Level.EASY: 1, Level.MEDIUM: 1, Level.HARD: 5}
_CHECK_SECONDS: Final = 60


class LevelledDeals:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._refills: SingleFlight[tuple[Rules, Level], None] = SingleFlight()

    async def take(
        self, solver: SolverClient, rules: Rules, level: Level, most: int = 1
    ) -> list[int]:
        """At least one deal number, waiting for the solver if none is ready."""
        async with solver.charge(most * _COST[level]):
            numbers = await ready_deals.take(self._services.redis, rules, level, most)
            self._refills.start((rules, level), partial(self.refill, rules, level))
            if numbers:
                return numbers
            find = partial(self._find, rules, level, Priority.LONG)
            return [await solver.wait_for(find, Progress(Message("finding_level")))]

    async def refill(self, rules: Rules, level: Level) -> None:
        redis = self._services.redis
        while await ready_deals.count(redis, rules, level) < _KEPT_READY[level]:
            number = await self._find(rules, level, Priority.AHEAD_OF_NEED)
            await ready_deals.add(redis, rules, level, number)

    async def _find(self, rules: Rules, level: Level, priority: Priority) -> int:
        # In short searches, so that hints can go in between.
        while True:
            first = random_number(self._services)
            if level is Level.HARD:
                number = first if await self._is_hard(rules, first, priority) else None
            else:
                search = (rules, level, range(first, first + candidates_per_search(rules, level)))
                number = await self._services.solver.run(level_jobs.find_deal, search, priority)
            if number:
                return number

    async def _is_hard(self, rules: Rules, number: int, priority: Priority) -> bool:
        position: Position | None = Position.dealt(numbered_deck(number), rules)
        while position and position.cards_left:
            position = await self._services.solver.run(level_jobs.hard_step, position, priority)
        return position is not None


async def prepare_first_deals(services: Services) -> None:
    """A newcomer's first deal is Easy. The other levels are stocked once someone asks."""
    with suppress(RefusalError):
        await services.get(LevelledDeals).refill(Rules.CLASSIC, Level.EASY)
    await asyncio.sleep(_CHECK_SECONDS)
