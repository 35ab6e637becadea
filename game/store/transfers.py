"""One-time codes that hand a player to another device. Only a code's digest is stored."""

from game.model import lifetimes
from game.model.player import Transfer
from game.runtime.clock import in_ms
from game.store import codec, keys
from game.store.client import RedisClient
from game.store.commit import Address, compare_and_set


async def offer(redis: RedisClient, code: str, player_id: str, sign_outs: int, now_ms: int) -> None:
    lifetime_ms = in_ms(lifetimes.TRANSFER)
    transfer = Transfer(player=player_id, sign_outs=sign_outs, expires_ms=now_ms + lifetime_ms)
    await redis.call("SET", keys.transfer(code), codec.encode(transfer), "PX", lifetime_ms)


async def take(redis: RedisClient, code: str, taker: str, now_ms: int) -> Transfer | None:
    """The transfer while it is valid, marked as taken by the first who asked."""
    address = Address(keys.transfer(code))
    raw = await redis.call("GET", address.key)
    while transfer := codec.decode(Transfer, raw, address.key):
        if not transfer.is_valid(now_ms):
            return None
        transfer.taken_by = transfer.taken_by or taker
        write = ("SET", address.key, codec.encode(transfer), "KEEPTTL")
        if (conflict := await compare_and_set(redis, {address: raw}, [write])) is None:
            return transfer
        raw = conflict[address]
    return None
