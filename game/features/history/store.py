"""The history's two keys in the player's slot: a list of packed entries, and their grades.

The list is newest first. Redis keeps it in listpacks, which add about four bytes to an entry,
where a large hash or sorted set would add sixty or more.
"""

from collections.abc import Sequence
from typing import Final

from game.features.history import grades, packing
from game.features.history.grades import GradeBook
from game.features.history.model import MOST_GAMES, Entry
from game.store import keys
from game.store.client import RedisClient, Script
from game.store.transaction import Transaction

ENTRIES_PART: Final = "history"
GRADES_PART: Final = "grades"

_FIND: Final = Script("""
for _, entry in ipairs(redis.call('LRANGE', KEYS[1], 0, -1)) do
  if string.sub(entry, 1, #ARGV[1]) == ARGV[1] then return entry end
end
return false
""")


async def load(redis: RedisClient, player_id: str, most: int = MOST_GAMES) -> list[Entry]:
    """Newest first. An entry that cannot be read is left out, and stays in Redis."""
    entries: dict[str, Entry] = {}
    for raw in await redis.call("LRANGE", _entries_key(player_id), 0, most - 1):
        if entry := packing.unpack(raw):
            # An import that raced with a finish can have stored a game twice.
            entries.setdefault(entry.game, entry)
    return list(entries.values())


async def find(redis: RedisClient, player_id: str, game_id: str) -> Entry | None:
    raw = await redis.run(_FIND, [_entries_key(player_id)], [packing.prefix_of(game_id)])
    return packing.unpack(raw) if raw else None


async def add_newest(tx: Transaction, entry: Entry, replacing: Entry | None) -> None:
    key = _entries_key(tx.player_id)
    if replacing:
        await tx.queue("LREM", key, 0, packing.pack(replacing))
    await tx.queue("LPUSH", key, packing.pack(entry))
    await tx.queue("LTRIM", key, 0, MOST_GAMES - 1)


async def add_oldest(tx: Transaction, entries: Sequence[Entry]) -> None:
    if entries:
        key = _entries_key(tx.player_id)
        await tx.queue("RPUSH", key, *map(packing.pack, entries[:MOST_GAMES]))
        await tx.queue("LTRIM", key, 0, MOST_GAMES - 1)


async def load_grades(redis: RedisClient, player_id: str) -> GradeBook:
    key = keys.of_player(player_id, GRADES_PART)
    return grades.unpack(await redis.call("GET", key), key)


async def find_grades(tx: Transaction) -> GradeBook:
    address = tx.address(GRADES_PART)
    return grades.unpack(await tx.find_bytes(address), address.key)


async def put_grades(tx: Transaction, book: GradeBook) -> None:
    await tx.put(tx.address(GRADES_PART), grades.pack(book))


def _entries_key(player_id: str) -> str:
    return keys.of_player(player_id, ENTRIES_PART)
