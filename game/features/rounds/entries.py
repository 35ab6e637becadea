"""Each player's own list of rounds."""

from typing import Final

from game.features.rounds.model import RoundEntry
from game.players.caller import Caller
from game.store import keys, players
from game.store.client import RedisClient
from game.store.commit import Address

PART: Final = "rounds"


def address(player_id: str, code: str) -> Address:
    return Address(keys.of_player(player_id, PART), code)


async def load_all(caller: Caller) -> list[RoundEntry]:
    """The rounds that have not expired, oldest first. The others are dropped."""
    key, now_ms = keys.of_player(caller.player_id, PART), caller.services.now_ms()
    entries = await players.entries(caller.services.redis, RoundEntry, key)
    if expired := [entry.round for entry in entries if entry.expires_ms <= now_ms]:
        await drop(caller.services.redis, caller.player_id, *expired)
    live = [entry for entry in entries if entry.expires_ms > now_ms]
    return sorted(live, key=lambda entry: entry.expires_ms)


async def drop(redis: RedisClient, player_id: str, *codes: str) -> None:
    await redis.call("HDEL", keys.of_player(player_id, PART), *codes)
