"""From the digest of a recovery key, or of a passkey's id, to its player."""

from typing import ClassVar

from game.model.documents import Document
from game.store import codec, expiry, keys
from game.store.client import RedisClient
from game.store.commit import compare_and_set


class LoginLink(Document, kw_only=True):
    """It opens the player only while the player lists it."""

    FORMAT: ClassVar[int] = 1

    player: str
    # Of a passkey.
    public_key: bytes | None = None


async def load(redis: RedisClient, digest: str) -> LoginLink | None:
    return codec.decode(LoginLink, await redis.call("GET", keys.login(digest)), keys.login(digest))


async def save(redis: RedisClient, digest: str, link: LoginLink, due_ms: int) -> None:
    key = keys.login(digest)
    await compare_and_set(
        redis, {}, [("SET", key, codec.encode(link)), expiry.schedule(due_ms, key)]
    )


async def delete(redis: RedisClient, *digests: str) -> None:
    for key in map(keys.login, digests):
        await compare_and_set(redis, {}, [("DEL", key), expiry.cancel(key)])
