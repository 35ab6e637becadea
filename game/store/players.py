"""Reading, renewing and erasing a player's data as a whole."""

from collections.abc import AsyncIterator, Iterable
from datetime import date
from typing import Final

from game import clock
from game.engine.rules import Rules
from game.store import connection, keys, writes
from game.store.formats import D, DayEntry, Game, Player, RoundEntry, decode
from game.store.ledger import Ledger

# ARGV: a lifetime for each key. It only lengthens, since a first move may have come in between.
_RENEW: Final = connection.Script("""
for i, key in ipairs(KEYS) do
  if redis.call('PTTL', key) < tonumber(ARGV[i]) then redis.call('PEXPIRE', key, ARGV[i]) end
end
""")

# Games expire by themselves. Checking a few for each one added keeps their index from growing.
_TRIM_INDEX: Final = connection.Script("""
for _, game in ipairs(redis.call('SRANDMEMBER', KEYS[1], 4)) do
  if redis.call('EXISTS', ARGV[1] .. game) == 0 then redis.call('SREM', KEYS[1], game) end
end
""")

# ARGV: the start of a game's key, and how many to take. The player goes with the last of them.
_ERASE_SOME: Final = connection.Script("""
for _, game in ipairs(redis.call('SRANDMEMBER', KEYS[1], ARGV[2])) do
  redis.call('DEL', ARGV[1] .. game)
  redis.call('SREM', KEYS[1], game)
end
if redis.call('EXISTS', KEYS[1]) == 1 then return 1 end
redis.call('DEL', unpack(KEYS))
return 0
""")

# A player can have thousands of games. Taken in batches, they hold up nobody's move.
_BATCH: Final = 50


async def load(player_id: str) -> Player | None:
    (raw,) = await connection.get_many([keys.player(player_id)])
    return decode(Player, raw)


async def chosen_names(player_ids: Iterable[str]) -> dict[str, str]:
    unique = list(set(player_ids))
    stored = await connection.get_many([keys.player(player_id) for player_id in unique])
    players = zip(unique, (decode(Player, raw) for raw in stored), strict=True)
    return {player_id: player.name for player_id, player in players if player and player.name}


async def day(player_id: str, day: date, rules: Rules) -> DayEntry | None:
    field = keys.day_field(day, rules)
    return decode(DayEntry, await connection.call("HGET", keys.days(player_id), field))


async def days(player_id: str) -> list[DayEntry]:
    entries = await _entries(DayEntry, keys.days(player_id))
    return sorted(entries, key=lambda entry: (entry.date, entry.rules))


async def rounds(player_id: str) -> list[RoundEntry]:
    """The rounds that have not expired, oldest first. The others are dropped."""
    entries, now_ms = await _entries(RoundEntry, keys.rounds(player_id)), clock.now_ms()
    if expired := [entry.round for entry in entries if entry.expires_ms <= now_ms]:
        await connection.call("HDEL", keys.rounds(player_id), *expired)
    live = [entry for entry in entries if entry.expires_ms > now_ms]
    return sorted(live, key=lambda entry: entry.expires_ms)


async def drop_round(player_id: str, code: str) -> None:
    await connection.call("HDEL", keys.rounds(player_id), code)


async def games(player_id: str) -> AsyncIterator[Game]:
    ids = sorted(await connection.call("SMEMBERS", keys.game_index(player_id)))
    ledger = Ledger(player_id)
    for first in range(0, len(ids), _BATCH):
        batch = [keys.game(player_id, each.decode()) for each in ids[first : first + _BATCH]]
        for raw in await connection.get_many(batch):
            if game := ledger.open_game(raw or b""):
                yield game


async def renew(player_id: str, player: Player) -> None:
    lifetimes = {str(key): ms for _, key, ms in writes.renew_player(player_id, player)}
    if player.current_game:
        key = keys.game(player_id, player.current_game)
        (raw,) = await connection.get_many([key])
        if game := decode(Game, raw):
            lifetimes[key] = writes.game_lifetime_ms(game, clock.now_ms())
    await _RENEW.run(list(lifetimes), list(lifetimes.values()))


async def trim_game_index(player_id: str) -> None:
    await _TRIM_INDEX.run([keys.game_index(player_id)], [keys.game(player_id, "")])


async def erase(player_id: str) -> None:
    own_keys, games_remain = [keys.game_index(player_id), *writes.lasting_keys(player_id)], True
    while games_remain:
        games_remain = await _ERASE_SOME.run(own_keys, [keys.game(player_id, ""), _BATCH])


async def _entries(kind: type[D], key: str) -> list[D]:
    return [entry for raw in await connection.call("HVALS", key) if (entry := decode(kind, raw))]
