"""A day's deal: its first shuffle of the weekday's level that the coach clears unaided."""

import asyncio
import itertools
from contextlib import suppress
from datetime import date
from functools import partial
from typing import Final

from django.conf import settings

from game.analysis.client import Progress, SolverClient
from game.analysis.pool import Priority
from game.engine.levels import Level, candidates_per_search
from game.engine.messages import Message
from game.engine.rules import DAILY_RULES, Rules
from game.features.daily import jobs, store
from game.features.daily.model import DailyDeal
from game.model import days
from game.model.errors import NotAllowedError, RateLimitedError, RefusalError
from game.players.services import Services
from game.runtime.background import SingleFlight

# From Monday.
_WEEK: Final = (*[Level.EASY] * 2, *[Level.MEDIUM] * 3, *[Level.HARD] * 2)
# For release 1.0's deals: the coach's opening chance below which one is hard, and from which it
# is easy. These cut a year of such deals into thirds.
_CHANCE_BOUNDS: Final = {Rules.CLASSIC: (0.33, 0.53), Rules.RELAXED: (0.74, 0.90)}
_COST_OF_A_DEAL: Final = 10
# Finding a deal goes on when its asker leaves, so it needs a bound of its own.
_MOST_DEALS_AT_ONCE: Final = 8
_CHECK_SECONDS: Final = 30


class DailyDeals:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._finding: SingleFlight[tuple[date, Rules], DailyDeal] = SingleFlight()

    async def deal_for(self, day: date, rules: Rules, solver: SolverClient) -> DailyDeal:
        if rules not in DAILY_RULES:
            raise NotAllowedError("no_daily_for_rules")
        if deal := await store.load_deal(self._services, day, rules):
            return deal
        is_new = (day, rules) not in self._finding
        async with solver.charge(_COST_OF_A_DEAL if is_new else 0):
            if is_new and len(self._finding) >= _MOST_DEALS_AT_ONCE:
                raise RateLimitedError("coach_busy")
            work = partial(self.prepare, day, rules, Priority.LONG)
            return await solver.wait_for(work, Progress(Message("finding_daily")))

    async def prepare(self, day: date, rules: Rules, priority: Priority) -> DailyDeal:
        return await self._finding.result((day, rules), partial(self._find, day, rules, priority))

    async def _find(self, day: date, rules: Rules, priority: Priority) -> DailyDeal:
        services, level = self._services, level_on(day)
        if deal := await store.load_deal(services, day, rules):
            return deal
        seed = settings.GOLF_DAILY_SEED or await store.seed(services)
        # Short searches, so that hints can go in between.
        size = candidates_per_search(rules, level)
        for first in itertools.count(step=size):
            search = jobs.Search(seed, day, rules, level, range(first, first + size))
            if deal := await services.solver.run(jobs.find_deal, search, priority):
                break
        assert deal
        return await store.keep_deal(services, day, rules, deal)


async def keep_ready(services: Services) -> None:
    """Prepare every date that is today somewhere, and the next. Runs until cancelled."""
    while True:
        with suppress(RefusalError):
            await store.keep_first_deals(services)
        day = max(days.day_of(services.now_ms(), days.LAST_ZONE), days.FIRST_DAY)
        latest = days.day_of(services.now_ms(), days.FIRST_ZONE)
        while day <= latest + days.ONE_DAY:
            priority = Priority.LONG if day <= latest else Priority.AHEAD_OF_NEED
            for rules in DAILY_RULES:
                with suppress(RefusalError):
                    await services.get(DailyDeals).prepare(day, rules, priority)
            day += days.ONE_DAY
        await asyncio.sleep(_CHECK_SECONDS)


def level_on(day: date) -> Level:
    return _WEEK[day.weekday()]


def difficulty(rules: Rules, deal: DailyDeal) -> Level:
    if deal.level:
        return deal.level
    hard_below, easy_from = _CHANCE_BOUNDS[rules]
    if deal.win_chance < hard_below:
        return Level.HARD
    return Level.EASY if deal.win_chance >= easy_from else Level.MEDIUM
