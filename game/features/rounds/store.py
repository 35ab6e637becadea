"""A round's shared scorecard: one hash in which each fact has a field of its own.

So players never write over each other. Each change is announced to the round's connections.
"""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Final

from game.features.rounds.model import RoundTerms
from game.model import lifetimes
from game.runtime.clock import in_ms
from game.store import codec, keys, pubsub
from game.store.client import Argument, RedisClient, Script, pairs

# KEYS: the card, its connections, the marker that outlives both. ARGV[1]: the announcement.
_PRELUDE: Final = f"""
local card, tabs = KEYS[1], KEYS[2]
local function announce()
  local told = {{}}
  for _, tab in ipairs(redis.call('HKEYS', tabs)) do
    local channel = '{keys.WORKER_CHANNEL_PREFIX}' .. string.match(tab, '^[^.]*')
    if not told[channel] then told[channel] = redis.pcall('PUBLISH', channel, ARGV[1]) end
  end
end
local function has(field) return redis.call('HEXISTS', card, field) == 1 end
"""


def _script(body: str) -> Script:
    return Script(_PRELUDE + body)


_CREATE: Final = _script("""
if redis.call('HSETNX', card, 'terms', ARGV[2]) == 0 then return end
redis.call('PEXPIRE', card, ARGV[3])
redis.call('SET', KEYS[3], '', 'PX', ARGV[4])
""")

_SEAT: Final = _script("""
if not has('terms') then return 'gone' end
if has('seat ' .. ARGV[2]) then return 'seated' end
if tonumber(redis.call('HGET', card, 'seats') or 0) >= tonumber(ARGV[3]) then return 'full' end
redis.call('HINCRBY', card, 'seats', 1)
redis.call('HSET', card, 'seat ' .. ARGV[2], redis.call('HINCRBY', card, 'arrivals', 1))
announce()
return 'seated'
""")

# ARGV: a field that must exist, HSET or HSETNX, a field and its value.
_SET_FIELD: Final = _script("""
if not has(ARGV[2]) or redis.call('HGET', card, ARGV[4]) == ARGV[5] then return end
redis.call(ARGV[3], card, ARGV[4], ARGV[5])
announce()
""")

_UNSEAT: Final = _script("""
if not has('seat ' .. ARGV[2]) then return end
for _, field in ipairs(redis.call('HKEYS', card)) do
  if string.match(field, '^%a+ (%S+)') == ARGV[2] then redis.call('HDEL', card, field) end
end
redis.call('HINCRBY', card, 'seats', -1)
announce()
for _, tab in ipairs(redis.call('HKEYS', tabs)) do
  if redis.call('HGET', tabs, tab) == ARGV[2] then redis.call('HDEL', tabs, tab) end
end
""")

_ADD_CONNECTION: Final = _script("""
if not has('seat ' .. ARGV[3]) or redis.call('HSET', tabs, ARGV[2], ARGV[3]) == 0 then return end
redis.call('PEXPIRE', tabs, redis.call('PTTL', card))
announce()
""")

_REMOVE_CONNECTIONS: Final = _script(
    "if redis.call('HDEL', tabs, unpack(ARGV, 2)) > 0 then announce() end"
)
_ANNOUNCE: Final = _script("announce()")
_LOAD: Final = _script("return {redis.call('HGETALL', card), redis.call('HGETALL', tabs)}")


class Seating(StrEnum):
    SEATED = "seated"
    FULL = "full"
    GONE = "gone"


@dataclass(slots=True)
class Seat:
    strokes: list[int] = field(default_factory=list)
    # The hole last played on, and the cards left in it.
    progress: tuple[int, int] | None = None


@dataclass(frozen=True, slots=True)
class Scorecard:
    code: str
    terms: RoundTerms
    # By player, in the order they joined.
    seats: dict[str, Seat]
    # By hole number.
    coach: dict[int, int]
    rematch: str | None
    # The player on each open connection.
    connections: dict[str, str]


def topic_key(code: str) -> str:
    return f"round {code}"


def round_key(code: str, part: str) -> str:
    return f"golf:{{r:{code}}}:{part}"


@dataclass(frozen=True, slots=True)
class ScorecardStore:
    redis: RedisClient
    code: str

    async def create(self, terms: RoundTerms) -> None:
        """Does nothing if the round exists."""
        spans = map(in_ms, (lifetimes.ROUND, lifetimes.ROUND_MARKER))
        await self._run(_CREATE, codec.encode(terms), *spans)

    async def load(self) -> Scorecard | None:
        flat_card, flat_connections = await self._run(_LOAD)
        fields = dict(pairs(flat_card))
        terms = codec.decode(RoundTerms, fields.get("terms"), round_key(self.code, "card"))
        if terms is None:
            return None
        arrivals = {int(raw): name[5:] for name, raw in fields.items() if name.startswith("seat ")}
        holes = range(1, terms.holes + 1)
        return Scorecard(
            self.code,
            terms,
            seats={player: _read_seat(fields, player) for _, player in sorted(arrivals.items())},
            coach={hole: int(raw) for hole in holes if (raw := fields.get(f"coach {hole}"))},
            rematch=fields.get("rematch", b"").decode() or None,
            connections={each: player.decode() for each, player in pairs(flat_connections)},
        )

    async def once_existed(self) -> bool:
        return bool(await self.redis.call("EXISTS", round_key(self.code, "marker")))

    async def seat(self, player: str, most_players: int) -> Seating:
        return Seating((await self._run(_SEAT, player, most_players)).decode())

    async def unseat(self, player: str) -> None:
        await self._run(_UNSEAT, player)

    async def post_strokes(self, player: str, hole: int, strokes: int) -> None:
        await self._run(_SET_FIELD, f"seat {player}", "HSETNX", f"strokes {player} {hole}", strokes)

    async def post_progress(self, player: str, hole: int, cards_left: int) -> None:
        progress = f"{hole} {cards_left}"
        await self._run(_SET_FIELD, f"seat {player}", "HSET", f"progress {player}", progress)

    async def post_coach(self, hole: int, strokes: int) -> None:
        await self._run(_SET_FIELD, "terms", "HSETNX", f"coach {hole}", strokes)

    async def post_rematch(self, rematch: str) -> None:
        await self._run(_SET_FIELD, "terms", "HSETNX", "rematch", rematch)

    async def add_connection(self, connection_id: str, player: str) -> None:
        await self._run(_ADD_CONNECTION, connection_id, player)

    async def remove_connections(self, *connection_ids: str) -> None:
        await self._run(_REMOVE_CONNECTIONS, *connection_ids)

    async def announce(self) -> None:
        await self._run(_ANNOUNCE)

    async def _run(self, script: Script, *arguments: Argument) -> Any:
        round_keys = [round_key(self.code, part) for part in ("card", "tabs", "marker")]
        notice = pubsub.encode(pubsub.TopicChanged(topic_key(self.code)))
        return await self.redis.run(script, round_keys, [notice, *arguments])


def _read_seat(fields: dict[str, bytes], player: str) -> Seat:
    seat = Seat()
    while raw := fields.get(f"strokes {player} {len(seat.strokes) + 1}"):
        seat.strokes.append(int(raw))
    if raw := fields.get(f"progress {player}"):
        hole, cards_left = map(int, raw.split())
        seat.progress = hole, cards_left
    return seat
