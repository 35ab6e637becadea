"""Deal numbers of each level, found ahead of need and shared by all processes."""

from typing import Final

from game.engine.levels import Level
from game.engine.rules import Rules
from game.model import lifetimes
from game.runtime.clock import in_ms
from game.store import keys
from game.store.client import RedisClient, Script

_ADD: Final = Script("""
redis.call('SADD', KEYS[1], ARGV[1])
redis.call('PEXPIRE', KEYS[1], ARGV[2])
""")


async def count(redis: RedisClient, rules: Rules, level: Level) -> int:
    return int(await redis.call("SCARD", keys.ready_deals(rules, level)))


async def add(redis: RedisClient, rules: Rules, level: Level, number: int) -> None:
    await redis.run(_ADD, [keys.ready_deals(rules, level)], [number, in_ms(lifetimes.READY_DEALS)])


async def take(redis: RedisClient, rules: Rules, level: Level, most: int) -> list[int]:
    """Each is handed out once."""
    return list(map(int, await redis.call("SPOP", keys.ready_deals(rules, level), most)))
