"""The daily's keys: each day's deals, the seed that they are dealt from, and the calendars."""

import logging
import secrets
from datetime import date, timedelta
from typing import Final

from game.engine.rules import Rules
from game.features.daily.model import DailyDeal, DayEntry
from game.model import lifetimes
from game.players.services import Services
from game.store import codec, expiry, keys
from game.store.client import RedisClient
from game.store.commit import Address, compare_and_set

log = logging.getLogger(__name__)

SEED_KEY: Final = "golf:daily-seed"
CALENDAR_PART: Final = "dailies"
SUMMARY_FIELD: Final = "summary"

# Set once ``keep_first_deals`` has run on this data.
_FIRST_DEALS_KEPT: Final = "golf:daily-deals-kept"
_FOR_GOOD: Final = timedelta(days=1000 * 365)


def day_key(day: date, rules: str, part: str) -> str:
    return f"golf:{{d:{day}:{rules}}}:{part}"


def calendar_key(player_id: str) -> str:
    return keys.of_player(player_id, CALENDAR_PART)


def entry_field(day: date, rules: Rules) -> str:
    return f"{day}:{rules}"


async def seed(services: Services) -> str:
    """Made once. Each use renews it."""
    return (await _keep_first(services, SEED_KEY, secrets.token_hex(32).encode())).decode()


async def game_exists(redis: RedisClient, player_id: str, entry: DayEntry) -> bool:
    return bool(await redis.call("EXISTS", keys.game(player_id, entry.game_ids(player_id)[0])))


async def load_deal(services: Services, day: date, rules: Rules) -> DailyDeal | None:
    """A damaged deal would stop everyone's daily, so it is moved aside to be dealt again."""
    key = day_key(day, rules, "deal")
    raw = await services.redis.call("GET", key)
    deal = codec.decode_or_skip(DailyDeal, raw, key)
    if raw is not None and deal is None:
        await _keep_first(services, f"{key}:damaged", raw)
        await compare_and_set(services.redis, {Address(key): raw}, [("DEL", key)])
        log.error("It has been moved to %s:damaged, and the day will be dealt again", key)
    return deal


async def keep_deal(services: Services, day: date, rules: Rules, deal: DailyDeal) -> DailyDeal:
    """Store the deal, unless another process got there first. Returns the one that stands."""
    key = day_key(day, rules, "deal")
    return (
        codec.decode(DailyDeal, await _keep_first(services, key, codec.encode(deal)), key) or deal
    )


async def keep_first_deals(services: Services) -> None:
    """Release 1.0's deals cannot be dealt again from the seed, so they are kept for good."""
    redis = services.redis
    if await redis.call("EXISTS", _FIRST_DEALS_KEPT):
        return
    due_ms = await services.uptime.due_ms(_FOR_GOOD)
    async for found in redis.scan("golf:{d:*}:deal"):
        for key, raw in zip(found, await redis.get_many(found), strict=True):
            if (deal := codec.decode_or_skip(DailyDeal, raw, key)) and deal.level is None:
                await compare_and_set(redis, {}, [("PERSIST", key), expiry.schedule(due_ms, key)])
    await _keep_first(services, _FIRST_DEALS_KEPT, b"1")


async def _keep_first(services: Services, key: str, value: bytes) -> bytes:
    renewal = expiry.schedule(await services.uptime.due_ms(lifetimes.DAILY_DEAL), key)
    await compare_and_set(
        services.redis, {}, [("SET", key, value, "NX"), ("PERSIST", key), renewal]
    )
    return bytes(await services.redis.call("GET", key) or value)
