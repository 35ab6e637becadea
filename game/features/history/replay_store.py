"""Shared replays, and each player's index of their own, which an erase goes through."""

from datetime import date, timedelta
from typing import ClassVar, Final

from game.engine.rules import Rules
from game.model.documents import Document
from game.runtime.clock import in_ms
from game.store import codec, keys
from game.store.client import RedisClient, Script

# From when it was last shared.
LIFETIME: Final = timedelta(days=400)
_ERASE_BATCH: Final = 100

# ARGV: the code, the time and the lifetime. The index outlives every replay in it.
_INDEX: Final = Script("""
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', ARGV[2] - ARGV[3])
redis.call('ZADD', KEYS[1], ARGV[2], ARGV[1])
redis.call('PEXPIRE', KEYS[1], ARGV[3] + 60000)
""")


class Replay(Document, kw_only=True):
    """A copy of the game, so that the link stays true. Nothing in it leads to the player."""

    FORMAT: ClassVar[int] = 1

    kind: str
    rules: Rules
    deck: str
    line: str
    deal: str | None = None
    day: date | None = None


async def load(redis: RedisClient, code: str) -> Replay | None:
    return codec.decode(Replay, await redis.call("GET", _key(code)), _key(code))


async def save(redis: RedisClient, player_id: str, code: str, replay: Replay, now_ms: int) -> None:
    await redis.run(_INDEX, [_index_key(player_id)], [code, now_ms, in_ms(LIFETIME)])
    await redis.call("SET", _key(code), codec.encode(replay), "PX", in_ms(LIFETIME))


async def codes_of(redis: RedisClient, player_id: str, most: int = 0) -> list[str]:
    codes = await redis.call("ZRANGE", _index_key(player_id), 0, most - 1)
    return [code.decode() for code in codes]


async def remove(redis: RedisClient, player_id: str, codes: list[str]) -> None:
    for code in codes:
        await redis.call("DEL", _key(code))
    await redis.call("ZREM", _index_key(player_id), *codes)


async def remove_all(redis: RedisClient, player_id: str) -> None:
    while codes := await codes_of(redis, player_id, _ERASE_BATCH):
        await remove(redis, player_id, codes)


def _key(code: str) -> str:
    return f"golf:replay:{code}"


def _index_key(player_id: str) -> str:
    return keys.of_player(player_id, "replays")
