"""Each day's deals, stored once, and the seed that they are shuffled from."""

import secrets
from datetime import date
from typing import Final

from game.clock import in_ms
from game.engine.rules import Rules
from game.store import connection, keys, lifetimes
from game.store.formats import DailyDeal, decode, encode

# ARGV: the value, its lifetime, and a damaged value that may be written over.
_KEEP_FIRST: Final = connection.Script("""
local stored = redis.call('MGET', KEYS[1])[1]
if not stored or stored == ARGV[3] then stored = ARGV[1] end
redis.call('SET', KEYS[1], stored, 'PX', ARGV[2])
return stored
""")


async def seed() -> str:
    """Made once. Each use renews it."""
    return (await _keep_first(keys.DAILY_SEED, secrets.token_hex(32).encode())).decode()


async def load(day: date, rules: Rules) -> DailyDeal | None:
    (raw,) = await connection.get_many([keys.of_day(day, rules, "deal")])
    return decode(DailyDeal, raw)


async def keep(day: date, rules: Rules, deal: DailyDeal) -> DailyDeal:
    """Store the deal, unless another process got there first. Returns the one that stands."""
    key = keys.of_day(day, rules, "deal")
    stored = await _keep_first(key, encode(deal))
    if standing := decode(DailyDeal, stored):
        return standing
    return decode(DailyDeal, await _keep_first(key, encode(deal), damaged=stored)) or deal


async def _keep_first(key: str, value: bytes, damaged: bytes = b"") -> bytes:
    return bytes(await _KEEP_FIRST.run([key], [value, in_ms(lifetimes.DAILY_DEAL), damaged]))
