"""One-time codes that hand a player to another device. Only a code's digest is stored."""

from game.model import lifetimes
from game.model.player import Transfer
from game.runtime.clock import in_ms
from game.store import codec, keys
from game.store.client import RedisClient


async def offer(redis: RedisClient, code: str, player_id: str, now_ms: int) -> None:
    lifetime_ms = in_ms(lifetimes.TRANSFER)
    transfer = Transfer(player=player_id, expires_ms=now_ms + lifetime_ms)
    await redis.call("SET", keys.transfer(code), codec.encode(transfer), "PX", lifetime_ms)


async def take(redis: RedisClient, code: str, now_ms: int) -> str | None:
    """The player's id, for the one caller who gets to delete the code."""
    key = keys.transfer(code)
    transfer = codec.decode(Transfer, await redis.call("GET", key), key)
    if transfer and await redis.call("DEL", key) and now_ms < transfer.expires_ms:
        return transfer.player
    return None
