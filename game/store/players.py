"""Reading, renewing and erasing a player's data outside a transaction."""

from collections.abc import AsyncIterator, Iterable
from contextlib import suppress
from typing import Final

import msgspec

from game.model import lifetimes
from game.model.errors import UnreadableError
from game.model.game import Game
from game.model.player import Player
from game.store import codec, expiry, keys
from game.store.client import RedisClient
from game.store.codec import D
from game.store.read_cache import ReadCache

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
    game_keys, cache = await _game_keys(redis, player_id), ReadCache(redis)
    for first in range(0, len(game_keys), _BATCH):
        batch = game_keys[first : first + _BATCH]
        for key, raw in zip(batch, await redis.get_many(batch), strict=True):
            with suppress(UnreadableError):
                if game := cache.decode_game(raw, key):
                    yield game


async def renew(
    redis: RedisClient, player_id: str, player: Player, parts: Iterable[str], uptime_ms: int
) -> None:
    own_keys = [keys.of_player(player_id, part) for part in parts]
    await redis.call(*expiry.postpone(expiry.due_ms(uptime_ms, player.lifetime), *own_keys))
    for key in map(keys.login, player.logins):
        await redis.call(*expiry.postpone(expiry.due_ms(uptime_ms, lifetimes.LOGIN), key))
    if player.current_game:
        key = keys.game(player_id, player.current_game)
        (raw,) = await redis.get_many([key])
        if game := codec.decode_or_skip(Game, raw, key):
            due_ms = expiry.due_ms(uptime_ms, game.kind.lifetime(game))
            await redis.call(*expiry.postpone(due_ms, key))


async def delete(
    redis: RedisClient, player_id: str, parts: Iterable[str], alias_due_ms: int | None = None
) -> None:
    """Every key in the player's slot, except a merged player's alias if that has a due time."""
    access_key = keys.access(player_id)
    index, _ = expiry.locate(access_key)
    own_keys = {keys.of_player(player_id, part) for part in parts}
    listed = {*await _game_keys(redis, player_id), *await expiry.scheduled_keys(redis, access_key)}
    others = sorted(listed - own_keys)
    for first in range(0, len(others), _BATCH):
        await redis.call("UNLINK", *others[first : first + _BATCH])
    # The indexes go last, in case this is cut short.
    await redis.call("UNLINK", index, *(own_keys - {access_key} if alias_due_ms else own_keys))
    if alias_due_ms:
        await redis.call(*expiry.schedule(alias_due_ms, access_key))


async def _game_keys(redis: RedisClient, player_id: str) -> list[str]:
    prefix = keys.game(player_id, "")
    found = {key for key in await expiry.scheduled_keys(redis, prefix) if key.startswith(prefix)}
    # Until the first sweep after an upgrade, older games are listed only in the released index.
    released = await redis.call("SMEMBERS", keys.of_player(player_id, keys.RELEASED_GAME_INDEX))
    return sorted(found | {prefix + each.decode() for each in released})
