"""Lifetimes that are counted in the site's uptime, so that a wrong clock removes nothing.

Redis expires a key at an instant of the system clock. So only keys that nobody would miss have a
TTL. Every other key is listed in its cluster slot's expiry index, a sorted set scored by the uptime
at which each key is due, and ``sweep`` removes it after that.
"""

import asyncio
import re
from collections.abc import Iterable
from datetime import timedelta
from typing import Final

from game.model import days, lifetimes
from game.runtime.clock import in_ms
from game.store.client import RedisClient, Script
from game.store.commit import Command

_TAGGED: Final = re.compile(r"golf:\{([^}]+)\}:(.+)")
_INDEX_PART: Final = "expiry"
KEYS_WITH_A_TTL: Final = ("golf:limit:", "golf:ready:", "golf:transfer:", "golf:worker:")
_MOST_AT_ONCE: Final = 500
# After each page of the scan, so that moves go first.
_PAUSE_SECONDS: Final = 0.005

# KEYS: the index, then keys. ARGV: the uptime, then each key's member. A key may have been renewed
# since the sweep listed it.
_REMOVE: Final = Script("""
for i = 2, #KEYS do
  local due = redis.call('ZSCORE', KEYS[1], ARGV[i])
  if due and tonumber(due) <= tonumber(ARGV[1]) then
    redis.call('UNLINK', KEYS[i])
    redis.call('ZREM', KEYS[1], ARGV[i])
  end
end
""")

# KEYS: the index and a key. ARGV: the uptime, the key's member and the longest lifetime.
_REPLACE_TTL: Final = Script("""
local ttl = redis.call('PTTL', KEYS[2])
if ttl < 0 then return end
redis.call('ZADD', KEYS[1], 'GT', ARGV[1] + math.min(ttl, tonumber(ARGV[3])), ARGV[2])
redis.call('PERSIST', KEYS[2])
""")


def locate(key: str) -> tuple[str, str]:
    """A key's index, which is in the same cluster slot, and its member there."""
    tagged = _TAGGED.fullmatch(key)
    tag, member = tagged.groups() if tagged else (key, "")
    return f"golf:{{{tag}}}:{_INDEX_PART}", member


def due_ms(uptime_ms: int, lifetime: timedelta) -> int:
    """Rounded up to an hour, so that most renewals change nothing and cost no write to disk."""
    return -(-(uptime_ms + in_ms(lifetime)) // days.HOUR_MS) * days.HOUR_MS


def schedule(due: int, *keys: str) -> Command:
    """The command that sets when keys of one slot are due. Store it with the keys' own writes."""
    return _zadd((), due, keys)


def postpone(due: int, *keys: str) -> Command:
    """The command that lengthens the lifetimes of keys, if they are still scheduled."""
    return _zadd(("XX", "GT"), due, keys)


def cancel(key: str) -> Command:
    """The command that goes with deleting a key."""
    return ("ZREM", *locate(key))


async def scheduled_keys(redis: RedisClient, key: str) -> list[str]:
    """All the keys that are listed in the same index as ``key``."""
    index, _ = locate(key)
    return [_key_of(index, member) for member in await redis.call("ZRANGE", index, 0, -1)]


async def remove_due(redis: RedisClient, index: str, uptime_ms: int) -> None:
    due = ("ZRANGE", index, "-inf", uptime_ms, "BYSCORE", "LIMIT", 0, _MOST_AT_ONCE)
    while members := await redis.call(*due):
        keys = [_key_of(index, member) for member in members]
        await redis.run(_REMOVE, [index, *keys], [uptime_ms, *members])


async def sweep(redis: RedisClient, uptime_ms: int) -> None:
    """Remove the keys that are due, and replace the TTLs that releases 1.0 and 1.1 set."""

    async def check(key: str) -> None:
        index, member = locate(key)
        if key == index:
            await remove_due(redis, index, uptime_ms)
        elif not key.startswith(KEYS_WITH_A_TTL) and await redis.call("PTTL", key) >= 0:
            arguments = (uptime_ms, member, in_ms(lifetimes.PLAYER))
            await redis.run(_REPLACE_TTL, [index, key], arguments)

    async for page in redis.scan("golf:*"):
        await asyncio.gather(*map(check, page))
        await asyncio.sleep(_PAUSE_SECONDS)


def _zadd(flags: tuple[str, ...], due: int, keys: Iterable[str]) -> Command:
    places = [locate(key) for key in keys]
    return ("ZADD", places[0][0], *flags, *(each for _, member in places for each in (due, member)))


def _key_of(index: str, member: bytes) -> str:
    prefix = index.removesuffix(_INDEX_PART)
    return prefix + member.decode() if member else prefix.removeprefix("golf:{").removesuffix("}:")
