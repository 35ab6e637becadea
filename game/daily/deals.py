"""A day's deal: the first of its shuffles that the coach clears without seeing the stock."""

import asyncio
from contextlib import suppress
from datetime import date
from functools import partial
from typing import Final

from django.conf import settings

from game import clock
from game.background import SharedWork
from game.daily import calendar
from game.daily.shuffles import shuffles
from game.engine.position import Position
from game.engine.rules import DAILY_RULES, Rules
from game.refusals import RateLimitedError, RefusalError
from game.search import jobs, pool
from game.search.errand import Errand
from game.search.pool import Priority
from game.store import daily_deals
from game.store.formats import FORMAT, DailyDeal, pack_deck

# The coach's opening chance below which a deal is hard, and from which it is easy: the thirds
# of a year of dailies, from benchmarks/dailies.py.
_DIFFICULTY_BOUNDS: Final = {Rules.CLASSIC: (0.33, 0.53), Rules.RELAXED: (0.74, 0.90)}
_COST_OF_A_DEAL: Final = 10
# Finding a deal goes on when its asker leaves, so it needs a bound of its own.
_MOST_DEALS_AT_ONCE: Final = pool.QUEUE_LENGTH // 8
_CHECK_SECONDS: Final = 30

_preparing: SharedWork[tuple[date, Rules], DailyDeal] = SharedWork()


async def deal_for(day: date, rules: Rules, errand: Errand) -> DailyDeal:
    if deal := await daily_deals.load(day, rules):
        return deal
    if (day, rules) not in _preparing:
        await errand.pay(_COST_OF_A_DEAL)
        if len(_preparing) >= _MOST_DEALS_AT_ONCE:
            raise RateLimitedError("The coach is busy with other days. Try again in a moment.")
    prepare = partial(_prepare, day, rules, Priority.LONG)
    return await errand.wait_for(
        partial(_preparing.result, (day, rules), prepare), "Finding a fair deal for the day"
    )


async def keep_ready() -> None:
    """Prepare today's and tomorrow's deals before anyone asks. Runs until cancelled."""
    while True:
        today = calendar.day_of(clock.now_ms())
        for day, priority in (
            (today, Priority.LONG),
            (today + calendar.ONE_DAY, Priority.AHEAD_OF_NEED),
        ):
            for rules in DAILY_RULES:
                with suppress(RefusalError):
                    await _preparing.result((day, rules), partial(_prepare, day, rules, priority))
        await asyncio.sleep(_CHECK_SECONDS)


def difficulty(rules: Rules, win_chance: float) -> str:
    hard_below, easy_from = _DIFFICULTY_BOUNDS[rules]
    return "hard" if win_chance < hard_below else "easy" if win_chance >= easy_from else "medium"


async def _prepare(day: date, rules: Rules, priority: Priority) -> DailyDeal:
    if deal := await daily_deals.load(day, rules):
        return deal
    decks = shuffles(settings.GOLF_DAILY_SEED or await daily_deals.seed(), day, rules)
    while True:
        # A search for each shuffle, so that hints can go in between.
        deck = next(decks)
        if cleared := await pool.run(jobs.cleared_by_coach, Position.dealt(deck, rules), priority):
            playout, perfect = cleared
            deal = DailyDeal(
                format=FORMAT,
                deck=pack_deck(deck),
                par=playout.end.score,
                perfect=perfect,
                win_chance=round(playout.win_chance, 4),
            )
            return await daily_deals.keep(day, rules, deal)
