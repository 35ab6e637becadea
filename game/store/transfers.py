"""One-time codes that hand a player to another device. Only a code's digest is stored."""

import hashlib

from game import clock
from game.store import connection, keys, lifetimes
from game.store.formats import FORMAT, Transfer, decode, encode


async def offer(code: str, player_id: str) -> None:
    lifetime_ms = clock.in_ms(lifetimes.TRANSFER)
    transfer = Transfer(format=FORMAT, player=player_id, expires_ms=clock.now_ms() + lifetime_ms)
    await connection.call("SET", _key(code), encode(transfer), "PX", lifetime_ms)


async def take(code: str) -> str | None:
    transfer = decode(Transfer, await connection.call("GETDEL", _key(code)))
    return transfer.player if transfer and clock.now_ms() < transfer.expires_ms else None


def _key(code: str) -> str:
    return keys.transfer(hashlib.sha256(code.encode()).hexdigest())
