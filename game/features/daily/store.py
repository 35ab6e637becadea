"""The daily's keys: each day's deals, and what they are dealt from."""

import logging
import secrets
from datetime import date
from typing import Final

from game.engine.rules import DAILY_RULES, Rules
from game.features.daily.model import DailyDeal, game_id
from game.model import days, lifetimes
from game.runtime.clock import in_ms
from game.store import codec, keys
from game.store.client import RedisClient, Script

log = logging.getLogger(__name__)

SEED_KEY: Final = "golf:daily-seed"
CURVE_KEY: Final = "golf:daily-curve"

_LIFETIME_MS: Final = in_ms(lifetimes.DAILY_DEAL)

# ARGV: the value and its lifetime.
_KEEP_FIRST: Final = Script("""
local stored = redis.call('GET', KEYS[1]) or ARGV[1]
redis.call('SET', KEYS[1], stored, 'PX', ARGV[2])
return stored
""")

# KEYS: a key, and where its value goes if it is still ARGV[1].
_SET_ASIDE: Final = Script("""
if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('RENAME', KEYS[1], KEYS[2]) end
""")


def day_key(day: date, rules: str, part: str) -> str:
    return f"golf:{{d:{day}:{rules}}}:{part}"


async def seed(redis: RedisClient) -> str:
    """Made once. Each use renews it."""
    stored = await redis.run(_KEEP_FIRST, [SEED_KEY], [secrets.token_hex(32), _LIFETIME_MS])
    return str(stored.decode())


async def first_curve_day(redis: RedisClient, now_ms: int) -> date:
    """The date after the last that was dealt with no level. Settled once; each use renews it."""
    first = await redis.call("GET", CURVE_KEY) or str(await _day_after_ungraded(redis, now_ms))
    stored = await redis.run(_KEEP_FIRST, [CURVE_KEY], [first, _LIFETIME_MS])
    return date.fromisoformat(stored.decode())


async def _day_after_ungraded(redis: RedisClient, now_ms: int) -> date:
    tomorrow = days.day_of(now_ms) + days.ONE_DAY
    dates = [tomorrow - back * days.ONE_DAY for back in range(lifetimes.DAILY_DEAL.days + 2)]
    date_of = {day_key(day, rules, "deal"): day for day in dates for rules in DAILY_RULES}
    for (key, day), raw in zip(date_of.items(), await redis.get_many(list(date_of)), strict=True):
        if (deal := codec.decode_or_skip(DailyDeal, raw, key)) and deal.level is None:
            return day + days.ONE_DAY
    return days.FIRST_DAY


async def game_exists(redis: RedisClient, player_id: str, day: date, rules: Rules) -> bool:
    return bool(await redis.call("EXISTS", keys.game(player_id, game_id(player_id, day, rules))))


async def load_deal(redis: RedisClient, day: date, rules: Rules) -> DailyDeal | None:
    """A damaged deal would stop everyone's daily, so it is moved aside to be dealt again."""
    key = day_key(day, rules, "deal")
    raw = await redis.call("GET", key)
    deal = codec.decode_or_skip(DailyDeal, raw, key)
    if raw is not None and deal is None:
        await redis.run(_SET_ASIDE, [key, f"{key}:damaged"], [raw])
        log.error("It has been moved to %s:damaged, and the day will be dealt again", key)
    return deal


async def keep_deal(redis: RedisClient, day: date, rules: Rules, deal: DailyDeal) -> DailyDeal:
    """Store the deal, unless another process got there first. Returns the one that stands."""
    key = day_key(day, rules, "deal")
    stored = await redis.run(_KEEP_FIRST, [key], [codec.encode(deal), _LIFETIME_MS])
    return codec.decode(DailyDeal, stored, key) or deal
