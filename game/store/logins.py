"""The player behind each recovery key or passkey, by its digest, and passkeys' challenges."""

from typing import ClassVar

from game.model.documents import Document
from game.store import codec, expiry, keys
from game.store.client import RedisClient
from game.store.commit import compare_and_set


class LoginLink(Document, kw_only=True):
    """It opens the player only while the player lists it."""

    FORMAT: ClassVar[int] = 1

    player: str
    # These two are a passkey's.
    credential_id: bytes | None = None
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


async def save_challenge(redis: RedisClient, player: str, challenge: bytes, for_ms: int) -> None:
    """A player has one at a time."""
    await redis.call("SET", keys.passkey_challenge(player), challenge, "PX", for_ms)


async def take_challenge(redis: RedisClient, player: str) -> bytes | None:
    challenge: bytes | None = await redis.call("GETDEL", keys.passkey_challenge(player))
    return challenge
