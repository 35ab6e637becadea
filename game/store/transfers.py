"""One-time codes that hand a player to another device. Only a code's digest is stored."""

from game.model import lifetimes
from game.model.player import Transfer
from game.runtime.clock import in_ms
from game.store import codec, keys
from game.store.client import RedisClient
from game.store.commit import Address, compare_and_set


async def offer(redis: RedisClient, code: str, player_id: str, now_ms: int) -> None:
    lifetime_ms = in_ms(lifetimes.TRANSFER)
    transfer = Transfer(player=player_id, expires_ms=now_ms + lifetime_ms)
    await redis.call("SET", keys.transfer(code), codec.encode(transfer), "PX", lifetime_ms)


async def take(redis: RedisClient, code: str, taker: str, now_ms: int) -> str | None:
    """The player's id, for the first ``taker`` only, who may ask again after a lost reply."""
    address = Address(keys.transfer(code))
    raw = await redis.call("GET", address.key)
    while transfer := codec.decode(Transfer, raw, address.key):
        if not transfer.is_valid(now_ms) or transfer.taken_by not in (None, taker):
            return None
        transfer.taken_by = taker
        write = ("SET", address.key, codec.encode(transfer), "KEEPTTL")
        if (conflict := await compare_and_set(redis, {address: raw}, [write])) is None:
            return transfer.player
        raw = conflict[address]
    return None
