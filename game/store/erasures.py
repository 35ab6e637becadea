"""The keys that record an erase: its intent, its tombstone and the count of finished ones."""

from game.model.access import Access
from game.store import codec, expiry, keys
from game.store.client import RedisClient
from game.store.commit import compare_and_set


async def begin(redis: RedisClient, player_id: str, tombstone_due_ms: int) -> None:
    """Afterwards no transaction of the player's commits, and ``was_erased`` is true."""
    await redis.call("SADD", keys.UNFINISHED_ERASURES, player_id)
    tombstone = keys.erased(player_id)
    writes = [("SET", tombstone, ""), expiry.schedule(tombstone_due_ms, tombstone)]
    await compare_and_set(redis, {}, writes)
    await redis.call("SET", keys.access(player_id), codec.encode(Access(is_erased=True)))


async def end(redis: RedisClient, player_id: str) -> None:
    await redis.call("SREM", keys.UNFINISHED_ERASURES, player_id)
    await redis.call("INCR", keys.ERASURES)


async def unfinished(redis: RedisClient) -> set[str]:
    return {each.decode() for each in await redis.call("SMEMBERS", keys.UNFINISHED_ERASURES)}


async def was_erased(redis: RedisClient, player_id: str) -> bool:
    return bool(await redis.call("EXISTS", keys.erased(player_id)))
