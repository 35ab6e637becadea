"""Shared replays, and each player's index of their own.

A code is derived from the site's secret key, which can change, so only the index finds them all.
A withdrawn code stays in the index, so that sharing the game again does not bring its link back.
"""

import asyncio
from datetime import date, timedelta
from typing import ClassVar, Final, NamedTuple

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


class Shared(NamedTuple):
    code: str
    replay: Replay
    remaining_ms: int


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
        # Not rounded as ``due_ms`` is, so that the index is in the order of sharing.
        ("ZADD", index, uptime_ms + in_ms(LIFETIME), code),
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


async def newest(redis: RedisClient, codes: list[str], most: int, uptime_ms: int) -> list[Shared]:
    """Of these codes, those whose replays last longest."""

    async def read(code: str) -> Shared | None:
        key = _key(code)
        replay = codec.decode_or_skip(Replay, await redis.call("GET", key), key)
        due_ms = await redis.call("ZSCORE", *expiry.locate(key))
        # Until the first sweep after an upgrade, a replay of release 1.1 has a TTL.
        remaining_ms = int(float(due_ms)) - uptime_ms if due_ms else await redis.call("PTTL", key)
        return Shared(code, replay, max(0, remaining_ms)) if replay else None

    found = await asyncio.gather(*map(read, reversed(codes[-most:])))
    return sorted(filter(None, found), key=lambda each: -(each.remaining_ms // 60_000))


async def is_listed(redis: RedisClient, player_id: str, code: str) -> bool:
    return await redis.call("ZSCORE", _index_key(player_id), code) is not None


async def is_withdrawn(redis: RedisClient, player_id: str, code: str) -> bool:
    return await is_listed(redis, player_id, code) and not await redis.call("EXISTS", _key(code))


async def remove(redis: RedisClient, code: str) -> None:
    await compare_and_set(redis, {}, [("DEL", _key(code)), expiry.cancel(_key(code))])


async def copy_index(redis: RedisClient, source_id: str, player_id: str, uptime_ms: int) -> None:
    scored = await redis.call("ZRANGE", _index_key(source_id), 0, -1, "WITHSCORES")
    index, due_ms = _index_key(player_id), expiry.due_ms(uptime_ms, LIFETIME)
    for first in range(0, len(scored), 2 * _BATCH):
        # ZRANGE gives each code before its score, and ZADD takes the score first.
        pairs = reversed(scored[first : first + 2 * _BATCH])
        listing = [("ZADD", index, *pairs), ("PERSIST", index), expiry.schedule(due_ms, index)]
        await compare_and_set(redis, {}, listing)


async def remove_all(redis: RedisClient, player_id: str, *unlisted: str) -> None:
    """``unlisted`` are codes that an erase may already have taken out of the index."""
    index = _index_key(player_id)
    listed = [code.decode() for code in await redis.call("ZRANGE", index, 0, -1)]
    for code in (*unlisted, *listed):
        await remove(redis, code)
    await compare_and_set(redis, {}, [("UNLINK", index), expiry.cancel(index)])


def _key(code: str) -> str:
    return f"golf:replay:{code}"


def _index_key(player_id: str) -> str:
    """Codes, scored by the uptime at which each replay is due."""
    return keys.of_player(player_id, "replays")
