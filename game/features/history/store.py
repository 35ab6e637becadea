"""A player's history in Redis: a hash of entries by game, and a sorted set that orders them.

The sorted set keeps each group (a ruleset, a result and a standing) in its own range of scores,
by position. So any filter reads a few short ranges, however long the history is.
"""

import heapq
import itertools
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import suppress
from enum import Enum, auto
from typing import Final, NamedTuple

from game.engine.rules import Rules
from game.features.history.model import MOST_GAMES, Entry
from game.model.errors import RefusalError
from game.store import codec, keys
from game.store.client import RedisClient, Script
from game.store.transaction import Transaction

ENTRIES_PART: Final = "history:entries"
INDEX_PART: Final = "history:index"
# For each deal, the game that was the first attempt at it.
DEALS_PART: Final = "history:deals"
TIMELINE_PART: Final = "history:timeline"

# A score is a double, which holds 32 such ranges exactly.
_RANGE: Final = 2**48
BATCH: Final = 25

# ARGV: a limit, then the two ends of each range, the end to start from first. Entries at exactly
# that end do not count against the limit, since the last page may have shown some of them.
_READ_RANGES: Final = Script("""
local ranges = {}
for i = 2, #ARGV, 2 do
  local limit = ARGV[1] + redis.call('ZCOUNT', KEYS[1], ARGV[i], ARGV[i])
  ranges[i / 2] = redis.call(
    'ZRANGE', KEYS[1], ARGV[i], ARGV[i + 1], 'BYSCORE', 'REV', 'LIMIT', 0, limit, 'WITHSCORES')
end
return ranges
""")

# ARGV: the lowest and highest score of each range.
_COUNT_RANGES: Final = Script("""
local counts = {}
for i = 1, #ARGV, 2 do
  counts[#counts + 1] = redis.call('ZCOUNT', KEYS[1], ARGV[i], ARGV[i + 1])
end
return counts
""")

# ARGV: how many entries may stay, then the lowest and highest score of each range. It is one script
# so that two processes at once choose the same entries.
_OLDEST_IN_RANGES: Final = Script("""
local excess, ranges = redis.call('ZCARD', KEYS[1]) - ARGV[1], {}
for i = 2, excess > 0 and #ARGV or 0, 2 do
  ranges[i / 2] = redis.call(
    'ZRANGE', KEYS[1], ARGV[i], ARGV[i + 1], 'BYSCORE', 'LIMIT', 0, excess, 'WITHSCORES')
end
return {excess, ranges}
""")


class Standing(Enum):
    """Of a game, in the handicap."""

    UNCOUNTED = auto()
    UNGRADED = auto()
    GRADED = auto()


class Group(NamedTuple):
    rules: Rules
    won: bool
    standing: Standing


class Place(NamedTuple):
    """In the list. A greater one is newer."""

    position_ms: int
    game: str


# Stored scores depend on this order, so add new rulesets at the end.
_RULES: Final = (Rules.CLASSIC, Rules.RELAXED, Rules.STRICT)
GROUPS: Final = tuple(itertools.starmap(Group, itertools.product(_RULES, (False, True), Standing)))
_LOWEST_SCORE: Final = {group: index * _RANGE for index, group in enumerate(GROUPS)}
_RANGE_ENDS: Final = [end for low in _LOWEST_SCORE.values() for end in (low, low + _RANGE - 1)]


def place_of(entry: Entry) -> Place:
    return Place(entry.position_ms, entry.game)


class EntryReader:
    """Reads outside a transaction. An entry that cannot be read is left out, and stays stored."""

    def __init__(self, redis: RedisClient, player_id: str) -> None:
        self._redis = redis
        self._entries_key = keys.of_player(player_id, ENTRIES_PART)
        self._index_key = keys.of_player(player_id, INDEX_PART)

    async def load(self, game_ids: Sequence[str]) -> list[Entry]:
        entries = []
        for raw in (
            await self._redis.call("HMGET", self._entries_key, *game_ids) if game_ids else ()
        ):
            with suppress(RefusalError):
                if entry := codec.decode(Entry, raw, self._entries_key):
                    entries.append(entry)
        return entries

    async def counts(self) -> dict[Group, int]:
        counts = await self._redis.run(_COUNT_RANGES, [self._index_key], _RANGE_ENDS)
        return dict(zip(GROUPS, counts, strict=True))

    async def places(
        self, groups: Iterable[Group], most: int, before: Place | None = None
    ) -> list[Place]:
        """Newest first."""
        top = before.position_ms if before else _RANGE - 1
        ends = [_LOWEST_SCORE[group] + end for group in groups for end in (top, 0)]
        ranges = await self._redis.run(_READ_RANGES, [self._index_key], [most, *ends])
        merged = heapq.merge(*map(_places_in, ranges), reverse=True)
        return list(
            itertools.islice((each for each in merged if not before or each < before), most)
        )

    async def newest(self, groups: Iterable[Group], most: int) -> list[Entry]:
        return await self.load([place.game for place in await self.places(groups, most)])

    async def batches(self) -> AsyncIterator[list[Entry]]:
        """The whole history, newest first, in parts that hold up nobody's move."""
        before = None
        while places := await self.places(GROUPS, BATCH, before):
            yield await self.load([place.game for place in places])
            before = places[-1]


async def find(tx: Transaction, game_id: str) -> Entry | None:
    return await tx.find(Entry, tx.address(ENTRIES_PART, game_id))


async def put(tx: Transaction, entry: Entry) -> None:
    """An entry that is new or was read, once it has been placed."""
    await tx.put(tx.address(ENTRIES_PART, entry.game), entry)
    score = _LOWEST_SCORE[_group_of(entry)] + entry.position_ms
    await tx.queue("ZADD", tx.address(INDEX_PART).key, score, entry.game)


async def first_attempt(tx: Transaction, deal_id: str) -> str:
    """The game's id. It is empty for a deal that the player has not played."""
    return (await tx.find_bytes(tx.address(DEALS_PART, deal_id))).decode()


async def put_first_attempt(tx: Transaction, entry: Entry) -> None:
    await tx.put(tx.address(DEALS_PART, entry.deal_id), entry.game.encode())


async def make_room(tx: Transaction, games: int) -> None:
    """Remove the oldest entries, until that many more would fit."""
    index_key = tx.address(INDEX_PART).key
    arguments = [MOST_GAMES - games, *_RANGE_ENDS]
    excess, ranges = await tx.redis.run(_OLDEST_IN_RANGES, [index_key], arguments)
    for _, game_id in sorted(itertools.chain(*map(_places_in, ranges)))[:excess]:
        await tx.queue("HDEL", tx.address(ENTRIES_PART).key, game_id)
        await tx.queue("ZREM", index_key, game_id)
        for entry in await EntryReader(tx.redis, tx.player_id).load([game_id]):
            if await first_attempt(tx, entry.deal_id) == game_id:
                await tx.queue("HDEL", tx.address(DEALS_PART).key, entry.deal_id)


def _group_of(entry: Entry) -> Group:
    standing = Standing.UNGRADED if entry.cost is None else Standing.GRADED
    return Group(entry.rules, entry.won, Standing.UNCOUNTED if entry.uncounted else standing)


def _places_in(scored: Sequence[bytes]) -> Iterable[Place]:
    """From a reply with scores."""
    pairs = zip(scored[::2], scored[1::2], strict=True)
    return (Place(int(float(score)) % _RANGE, game.decode()) for game, score in pairs)
