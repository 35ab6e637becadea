import asyncio
from datetime import date, timedelta
from itertools import count

import pytest
from django.test import override_settings

from game.analysis.pool import Priority
from game.engine.levels import Level
from game.engine.position import Position, Status
from game.engine.rules import Rules
from game.features.daily import deals, store
from game.features.daily.deals import DailyDeals
from game.features.daily.jobs import shuffle
from game.features.daily.model import DailyDeal
from game.model.game import pack_deck, unpack_deck
from game.solver import coach, hindsight, levels
from game.store.client import RedisClient

SEED, DAY = "a seed for these tests", timedelta(days=1)
UNGRADED = DailyDeal(deck="", par=600, perfect=900, win_chance=0.2)


@pytest.fixture
async def prepare(services, redis_server):
    """On an empty Redis, since what it holds decides where the curve begins."""
    services.redis = RedisClient([redis_server.url])
    with override_settings(GOLF_DAILY_SEED=SEED):
        yield lambda day: services.get(DailyDeals).prepare(day, Rules.CLASSIC, Priority.LONG)
    await services.redis.close()


def test_the_week_runs_from_easy_to_hard():
    week = [deals.level_on(date(2030, 12, 30) + n * DAY) for n in range(7)]

    assert week == ["easy", "easy", "medium", "medium", "medium", "hard", "hard"]


@pytest.mark.parametrize("day", [date(2030, 12, 30), date(2030, 12, 25), date(2030, 12, 29)])
async def test_a_deal_has_its_weekdays_level_and_the_coach_clears_it(prepare, day):
    deal = await prepare(day)

    start = Position.dealt(unpack_deck(deal.deck), Rules.CLASSIC)
    end = coach.play_out(start).end
    assert levels.level_of(start) == deals.difficulty(Rules.CLASSIC, deal) == deals.level_on(day)
    assert (end.status, end.score) == (Status.WON, deal.par)
    assert deal.perfect == hindsight.best(start).score


async def test_an_upgrade_changes_no_deal_even_once_it_has_expired(prepare, services):
    last, expired = date(2030, 12, 29), date(2029, 3, 1)
    await store.keep_deal(services.redis, last, Rules.CLASSIC, UNGRADED)

    kept, again, following = await prepare(last), await prepare(expired), await prepare(last + DAY)

    decks = (shuffle(SEED, expired, Rules.CLASSIC, attempt) for attempt in count())
    released = next(
        deck
        for deck in decks
        if hindsight.winning_line(start := Position.dealt(deck, Rules.CLASSIC))
        and coach.play_out(start).end.status is Status.WON
    )
    assert (kept.win_chance, deals.difficulty(Rules.CLASSIC, kept)) == (0.2, Level.HARD)
    assert (again.deck, again.level, following.level) == (pack_deck(released), None, Level.EASY)
    await services.redis.call("DEL", store.day_key(last + DAY, Rules.CLASSIC, "deal"))
    assert await prepare(last + DAY) == following


async def test_every_date_that_is_today_somewhere_and_the_next_are_prepared(
    services, clock, monkeypatch
):
    asked = asyncio.Queue()
    monkeypatch.setattr(services.get(DailyDeals), "prepare", lambda *which: asked.put(which[:2]))
    # At 11:00 UTC three dates are running.
    clock.advance(timedelta(hours=-1))

    task = asyncio.create_task(deals.keep_ready(services))
    prepared = [await asked.get() for _ in range(8)]
    task.cancel()

    dates = [date(2030, 12, 31) + n * DAY for n in range(4)]
    assert prepared == [(day, rules) for day in dates for rules in ("classic", "relaxed")]
    assert asked.empty()
