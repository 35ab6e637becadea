import asyncio
from datetime import date, timedelta

import pytest
from django.test import override_settings

from game.analysis.pool import Priority
from game.engine.levels import Level
from game.engine.position import Position, Status
from game.engine.rules import Rules
from game.features.daily import deals, store
from game.features.daily.deals import DailyDeals
from game.features.daily.model import DailyDeal
from game.model.game import unpack_deck
from game.solver import coach, hindsight, levels
from game.store import codec, expiry
from game.store.client import RedisClient
from tests.support.in_process import days_kept

SEED, DAY = "a seed for these tests", timedelta(days=1)
UNGRADED = DailyDeal(deck="", par=600, perfect=900, win_chance=0.2)


@pytest.fixture
async def prepare(services, redis_server):
    """On an empty Redis, since other tests store deals of their own."""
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


async def test_an_upgrade_changes_no_deal_however_long_the_site_runs(prepare, services):
    last, redis = date(2030, 12, 29), services.redis
    old_key, new_key = (store.day_key(day, Rules.CLASSIC, "deal") for day in (last, last + DAY))
    await redis.call("SET", old_key, codec.encode(UNGRADED), "EX", 86_400)
    following = await prepare(last + DAY)

    await store.keep_first_deals(services)

    assert await days_kept(services, new_key) == 400
    await expiry.sweep(redis, await services.uptime.due_ms(100 * 365 * DAY))
    assert (await redis.call("TTL", old_key), await redis.call("EXISTS", new_key)) == (-1, 0)
    kept = await prepare(last)
    assert (kept.win_chance, deals.difficulty(Rules.CLASSIC, kept)) == (0.2, Level.HARD)
    assert (await prepare(last + DAY), following.level) == (following, Level.EASY)


async def test_racing_machines_with_no_seed_set_agree(services):
    machines, day = [DailyDeals(services), DailyDeals(services)], date(2011, 1, 2)

    with override_settings(GOLF_DAILY_SEED=""):
        one, other = await asyncio.gather(
            *(each.prepare(day, Rules.RELAXED, Priority.LONG) for each in machines)
        )

    assert one == other
    assert len(set(await asyncio.gather(store.seed(services), store.seed(services)))) == 1
    assert await days_kept(services, store.SEED_KEY) == 400


async def test_a_damaged_deal_is_set_aside(services):
    day = date(2011, 1, 1)
    key = store.day_key(day, Rules.CLASSIC, "deal")
    await services.redis.call("SET", key, "{")

    assert await store.load_deal(services, day, Rules.CLASSIC) is None

    assert await services.redis.get_many([key, f"{key}:damaged"]) == [None, b"{"]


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
