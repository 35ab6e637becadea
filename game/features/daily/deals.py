"""A day's deal: the first of its shuffles that the coach clears without seeing the stock."""

import asyncio
from contextlib import suppress
from datetime import date
from functools import partial
from typing import Final

from django.conf import settings

from game.analysis import jobs
from game.analysis.client import Progress, SolverClient
from game.analysis.pool import Priority
from game.engine.messages import Message
from game.engine.position import Position
from game.engine.rules import DAILY_RULES, Rules
from game.features.daily import store
from game.features.daily.model import DailyDeal
from game.features.daily.shuffles import shuffles
from game.model import days
from game.model.errors import NotAllowedError, RateLimitedError, RefusalError
from game.model.game import pack_deck
from game.players.services import Services
from game.runtime.background import SingleFlight

# The coach's opening chance below which a deal is hard, and from which it is easy: the thirds
# of a year of dailies, from benchmarks/dailies.py.
_DIFFICULTY_BOUNDS: Final = {Rules.CLASSIC: (0.33, 0.53), Rules.RELAXED: (0.74, 0.90)}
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
        if deal := await store.load_deal(self._services.redis, day, rules):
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
        redis, pool = self._services.redis, self._services.solver
        if deal := await store.load_deal(redis, day, rules):
            return deal
        decks = shuffles(settings.GOLF_DAILY_SEED or await store.seed(redis), day, rules)
        while True:
            # A search for each shuffle, so that hints can go in between.
            start = Position.dealt(deck := next(decks), rules)
            if cleared := await pool.run(jobs.cleared_by_coach, start, priority):
                playout, perfect = cleared
                deal = DailyDeal(
                    deck=pack_deck(deck),
                    par=playout.end.score,
                    perfect=perfect,
                    win_chance=round(playout.win_chance, 4),
                )
                return await store.keep_deal(redis, day, rules, deal)


async def keep_ready(services: Services) -> None:
    """Prepare today's and tomorrow's deals before anyone asks. Runs until cancelled."""
    while True:
        today = days.day_of(services.now_ms())
        for day, priority in (
            (today, Priority.LONG),
            (today + days.ONE_DAY, Priority.AHEAD_OF_NEED),
        ):
            for rules in DAILY_RULES:
                with suppress(RefusalError):
                    await services.get(DailyDeals).prepare(day, rules, priority)
        await asyncio.sleep(_CHECK_SECONDS)


def difficulty(rules: Rules, win_chance: float) -> str:
    hard_below, easy_from = _DIFFICULTY_BOUNDS[rules]
    return "hard" if win_chance < hard_below else "easy" if win_chance >= easy_from else "medium"
