"""Changing one document that stands alone."""

from collections.abc import Callable

from game.store import codec
from game.store.client import RedisClient
from game.store.codec import D
from game.store.commit import Address, compare_and_set


async def update(redis: RedisClient, kind: type[D], key: str, edit: Callable[[D], None]) -> D:
    """Compare and set. ``edit`` may be called several times. An empty document is not stored."""
    address, raw = Address(key), await redis.call("GET", key) or b""
    while True:
        document = codec.decode(kind, raw, key) or kind()
        edit(document)
        changed = codec.encode(document)
        write = ("DEL", key) if changed == codec.encode(kind()) else ("SET", key, changed)
        if (conflict := await compare_and_set(redis, {address: raw}, [write])) is None:
            return document
        raw = conflict[address]
