"""A player's access document, which is changed outside their transactions."""

from collections.abc import Callable

from game.model.access import Access
from game.store import codec, documents, keys
from game.store.client import RedisClient


async def load(redis: RedisClient, player_id: str) -> Access:
    key = keys.access(player_id)
    return codec.decode(Access, await redis.call("GET", key), key) or Access()


async def update(redis: RedisClient, player_id: str, edit: Callable[[Access], None]) -> Access:
    return await documents.update(redis, Access, keys.access(player_id), edit)
