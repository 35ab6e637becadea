"""Shared replays, and each player's index of their own.

A code is derived from the site's secret key, which can change, so only the index finds them all.
"""

from datetime import date, timedelta
from typing import ClassVar, Final

from game.engine.rules import Rules
from game.model.documents import Document
from game.runtime.clock import in_ms
from game.store import codec, expiry, keys
from game.store.client import RedisClient
from game.store.commit import Command, compare_and_set

# From when it was last shared.
LIFETIME: Final = timedelta(days=400)
# The index keeps a code this much longer, since the sweep removes its replay a little late.
_INDEX_MARGIN: Final = timedelta(days=30)
_BATCH: Final = 100


class Replay(Document, kw_only=True):
    """A copy of the game, so that the link stays true. It does not name the player."""

    FORMAT: ClassVar[int] = 2

    kind: str
    rules: Rules
    deck: str
    line: str
    deal: str | None = None
    day: date | None = None
    # The round's code lets anyone join it, so it must never be shown.
    round: str | None = None
    hole: int | None = None


async def load(redis: RedisClient, code: str) -> Replay | None:
    return codec.decode(Replay, await redis.call("GET", _key(code)), _key(code))


async def save(
    redis: RedisClient, player_id: str, code: str, replay: Replay, uptime_ms: int
) -> None:
    """The index goes first, so that a crash leaves no replay that an erase would miss."""
    index, key = _index_key(player_id), _key(code)
    due_ms = expiry.due_ms(uptime_ms, LIFETIME)
    listing: list[Command] = [
        ("ZREMRANGEBYSCORE", index, "-inf", uptime_ms - in_ms(_INDEX_MARGIN)),
        ("ZADD", index, due_ms, code),
        ("PERSIST", index),
        expiry.schedule(due_ms, index),
    ]
    await compare_and_set(redis, {}, listing)
    due = expiry.schedule(due_ms, key)
    await compare_and_set(redis, {}, [("SET", key, codec.encode(replay)), due])


async def codes_of(redis: RedisClient, player_id: str) -> list[str]:
    """Of the replays that still exist."""
    codes = [code.decode() for code in await redis.call("ZRANGE", _index_key(player_id), 0, -1)]
    existing = []
    for first in range(0, len(codes), _BATCH):
        batch = codes[first : first + _BATCH]
        stored = await redis.get_many([_key(code) for code in batch])
        existing += [code for code, raw in zip(batch, stored, strict=True) if raw]
    return existing


async def remove_all(redis: RedisClient, player_id: str, *unlisted: str) -> None:
    """``unlisted`` are codes that an erase may already have taken out of the index."""
    index = _index_key(player_id)
    listed = [code.decode() for code in await redis.call("ZRANGE", index, 0, -1)]
    for key in map(_key, (*unlisted, *listed)):
        await compare_and_set(redis, {}, [("DEL", key), expiry.cancel(key)])
    await compare_and_set(redis, {}, [("UNLINK", index), expiry.cancel(index)])


def _key(code: str) -> str:
    return f"golf:replay:{code}"


def _index_key(player_id: str) -> str:
    """Codes, scored by the uptime at which each replay is due."""
    return keys.of_player(player_id, "replays")
