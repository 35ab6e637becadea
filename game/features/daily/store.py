"""The daily's keys: each day's deals, their seed, and each player's entries."""

import logging
import secrets
from datetime import date
from typing import Final

from game.engine.rules import Rules
from game.features.daily.model import DailyDeal, DayEntry
from game.model import lifetimes
from game.runtime.clock import in_ms
from game.store import codec, keys, players
from game.store.client import RedisClient, Script
from game.store.commit import Address

log = logging.getLogger(__name__)

DAYS_PART: Final = "days"
SEED_KEY: Final = "golf:daily-seed"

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


def entry_address(player_id: str, day: date, rules: Rules) -> Address:
    return Address(keys.of_player(player_id, DAYS_PART), f"{day}:{rules}")


async def load_entry(
    redis: RedisClient, player_id: str, day: date, rules: Rules
) -> DayEntry | None:
    return await players.entry(redis, DayEntry, *entry_address(player_id, day, rules))


async def load_entries(redis: RedisClient, player_id: str) -> list[DayEntry]:
    entries = await players.entries(redis, DayEntry, keys.of_player(player_id, DAYS_PART))
    return sorted(entries, key=lambda entry: (entry.date, entry.rules))


async def seed(redis: RedisClient) -> str:
    """Made once. Each use renews it."""
    stored = await redis.run(_KEEP_FIRST, [SEED_KEY], [secrets.token_hex(32), _LIFETIME_MS])
    return str(stored.decode())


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
