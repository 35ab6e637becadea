"""Reading, renewing and erasing a player's data outside a transaction."""

from collections.abc import AsyncIterator, Iterable
from contextlib import suppress
from typing import Final

import msgspec

from game.model import lifetimes
from game.model.errors import UnreadableError
from game.model.game import Game
from game.model.player import Player
from game.runtime.clock import in_ms
from game.store import codec, keys
from game.store.client import RedisClient, Script
from game.store.codec import D
from game.store.read_cache import ReadCache

# ARGV: a lifetime for each key. It only lengthens, since a first move may have come in between.
_RENEW: Final = Script("""
for i, key in ipairs(KEYS) do
  if redis.call('PTTL', key) < tonumber(ARGV[i]) then redis.call('PEXPIRE', key, ARGV[i]) end
end
""")

# Games expire by themselves. Checking a few for each one added keeps their index from growing.
_TRIM_INDEX: Final = Script("""
for _, game in ipairs(redis.call('SRANDMEMBER', KEYS[1], 4)) do
  if redis.call('EXISTS', ARGV[1] .. game) == 0 then redis.call('SREM', KEYS[1], game) end
end
""")

# KEYS: the index of games, then the player's other keys, which go with the last batch.
# ARGV: the start of a game's key, and how many games to delete.
_ERASE_BATCH: Final = Script("""
if redis.call('TYPE', KEYS[1]).ok == 'set' then
  for _, game in ipairs(redis.call('SRANDMEMBER', KEYS[1], ARGV[2])) do
    redis.call('DEL', ARGV[1] .. game)
    redis.call('SREM', KEYS[1], game)
  end
  if redis.call('EXISTS', KEYS[1]) == 1 then return 1 end
end
redis.call('DEL', unpack(KEYS))
return 0
""")

# A player can have thousands of games. Taken in batches, they hold up nobody's move.
_BATCH: Final = 50


class _Named(msgspec.Struct):
    name: str | None = None


async def load(redis: RedisClient, player_id: str) -> Player | None:
    key = keys.player(player_id)
    return codec.decode(Player, await redis.call("GET", key), key)


async def chosen_names(redis: RedisClient, player_ids: Iterable[str]) -> dict[str, str]:
    """Reads the name alone, so that one newer or damaged player cannot break a whole list."""
    unique, names = list(set(player_ids)), {}
    stored = await redis.get_many([keys.player(player_id) for player_id in unique])
    for player_id, raw in zip(unique, stored, strict=True):
        with suppress(*codec.DAMAGE):
            if raw and (name := msgspec.json.decode(raw, type=_Named).name):
                names[player_id] = name
    return names


async def entry(redis: RedisClient, kind: type[D], key: str, field: str) -> D | None:
    """One document of a hash, to show."""
    return codec.decode_or_skip(kind, await redis.call("HGET", key, field), f"{key} {field}")


async def entries(redis: RedisClient, kind: type[D], key: str) -> list[D]:
    """The documents of a hash, to show."""
    stored = await redis.call("HVALS", key)
    return [each for raw in stored if (each := codec.decode_or_skip(kind, raw, key))]


async def games(redis: RedisClient, player_id: str) -> AsyncIterator[Game]:
    ids, cache = sorted(await redis.call("SMEMBERS", keys.game_index(player_id))), ReadCache(redis)
    for first in range(0, len(ids), _BATCH):
        batch = [keys.game(player_id, each.decode()) for each in ids[first : first + _BATCH]]
        for key, raw in zip(batch, await redis.get_many(batch), strict=True):
            with suppress(UnreadableError):
                if game := cache.decode_game(raw, key):
                    yield game


async def renew(
    redis: RedisClient, player_id: str, player: Player, parts: Iterable[str], now_ms: int
) -> None:
    lifetime_of = {keys.of_player(player_id, part): player.lifetime_ms for part in parts}
    if player.current_game:
        key = keys.game(player_id, player.current_game)
        (raw,) = await redis.get_many([key])
        if game := codec.decode_or_skip(Game, raw, key):
            lifetime_of[key] = game.kind.lifetime_ms(now_ms)
    await redis.run(_RENEW, list(lifetime_of), list(lifetime_of.values()))


async def trim_game_index(redis: RedisClient, player_id: str) -> None:
    await redis.run(_TRIM_INDEX, [keys.game_index(player_id)], [keys.game(player_id, "")])


async def erase(redis: RedisClient, player_id: str, parts: Iterable[str]) -> None:
    own_keys = [keys.game_index(player_id), *(keys.of_player(player_id, part) for part in parts)]
    while await redis.run(_ERASE_BATCH, own_keys, [keys.game(player_id, ""), _BATCH]):
        pass


async def mark_erased(redis: RedisClient, player_id: str) -> None:
    """A tombstone that lasts as long as any cookie that names the player."""
    await redis.call("SET", keys.erased(player_id), "", "PX", in_ms(lifetimes.PLAYER))


async def was_erased(redis: RedisClient, player_id: str) -> bool:
    return bool(await redis.call("EXISTS", keys.erased(player_id)))
