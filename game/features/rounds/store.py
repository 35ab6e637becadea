"""A round's shared scorecard: one hash in which each fact has a field of its own.

So players never write over each other. Each change is announced to the round's connections.
docs/rounds.md lists the fields.
"""

from dataclasses import dataclass
from typing import Any, Final

from game.features.rounds import model
from game.features.rounds.model import MOST_PLAYERS, MOST_ROWS, RoundTerms
from game.features.rounds.scorecard import Row, Scorecard
from game.model import lifetimes
from game.runtime.clock import in_ms
from game.store import codec, keys, pubsub
from game.store.client import Argument, RedisClient, Script, pairs

# KEYS: the card, its connections, the marker that outlives both. ARGV[1]: the announcement.
_PRELUDE: Final = f"""
local card, connections = KEYS[1], KEYS[2]
local function announce()
  local told = {{}}
  for _, connection in ipairs(redis.call('HKEYS', connections)) do
    local channel = '{keys.WORKER_CHANNEL_PREFIX}' .. string.match(connection, '^[^.]*')
    if not told[channel] then told[channel] = redis.pcall('PUBLISH', channel, ARGV[1]) end
  end
end
local function has(field) return redis.call('HEXISTS', card, field) == 1 end
"""

_RESULT: Final = """
-- The rows that count towards the result: how many, and those of them that are unfinished.
local function counted()
  local count, unfinished, holes = 0, {}, cjson.decode(redis.call('HGET', card, 'terms')).holes
  for _, field in ipairs(redis.call('HKEYS', card)) do
    local row = string.match(field, '^seat (%S+)') or string.match(field, '^left (%S+)')
    if row and not has('late ' .. row) then
      count = count + 1
      if not has('strokes ' .. row .. ' ' .. holes) then table.insert(unfinished, row) end
    end
  end
  return count, unfinished
end
local function is_final()
  local count, unfinished = counted()
  local expected = cjson.decode(redis.call('HGET', card, 'terms')).expected_players or 0
  local have_joined = tonumber(redis.call('HGET', card, 'arrivals') or 0) >= expected
  return has('closed') or (count > 1 and #unfinished == 0 and have_joined)
end
"""


def _script(body: str) -> Script:
    return Script(_PRELUDE + body)


_CREATE: Final = _script("""
if redis.call('HSETNX', card, 'terms', ARGV[2]) == 0 then return end
redis.call('PEXPIRE', card, ARGV[3])
redis.call('SET', KEYS[3], '', 'PX', ARGV[4])
""")

# ARGV: the player and their barred tag. Returns 1 if they have a seat.
_SEAT: Final = _script(f"""{_RESULT}
if has('seat ' .. ARGV[2]) then return 1 end
if not has('terms') or has('closed') or has('barred ' .. ARGV[3]) then return 0 end
local function count(field) return tonumber(redis.call('HGET', card, field) or 0) end
if count('seats') >= {MOST_PLAYERS} or count('arrivals') >= {MOST_ROWS} then return 0 end
if is_final() then redis.call('HSET', card, 'late ' .. ARGV[2], 1) end
redis.call('HINCRBY', card, 'seats', 1)
redis.call('HSET', card, 'seat ' .. ARGV[2], redis.call('HINCRBY', card, 'arrivals', 1))
announce()
return 1
""")

# ARGV: a field that must exist, HSET or HSETNX, a field and its value.
_SET_FIELD: Final = _script("""
if not has(ARGV[2]) or redis.call('HGET', card, ARGV[4]) == ARGV[5] then return end
redis.call(ARGV[3], card, ARGV[4], ARGV[5])
announce()
""")

# ARGV: the player, their barred tag, and 1 if they are being removed. The row's fields stay, under
# "~SEAT" in place of the player's id.
_UNSEAT: Final = _script(f"""{_RESULT}
local seat = redis.call('HGET', card, 'seat ' .. ARGV[2])
if not seat then return end
local row = '~' .. seat
if not is_final() then redis.call('HSET', card, 'late ' .. row, 1) end
if ARGV[4] == '1' then redis.call('HSET', card, 'removed ' .. row, 1) end
for _, field in ipairs(redis.call('HKEYS', card)) do
  local fact, player, rest = string.match(field, '^(%a+) (%S+)(.*)')
  if player == ARGV[2] then
    local anonymous = (fact == 'seat' and 'left' or fact) .. ' ' .. row .. rest
    redis.call('HSET', card, anonymous, redis.call('HGET', card, field))
    redis.call('HDEL', card, field)
  end
end
redis.call('HSET', card, 'barred ' .. ARGV[3], 1)
redis.call('HINCRBY', card, 'seats', -1)
announce()
for _, connection in ipairs(redis.call('HKEYS', connections)) do
  if redis.call('HGET', connections, connection) == ARGV[2] then
    redis.call('HDEL', connections, connection)
  end
end
""")

_CLOSE: Final = _script(f"""{_RESULT}
if not has('terms') or has('closed') then return end
local _, unfinished = counted()
for _, row in ipairs(unfinished) do redis.call('HSET', card, 'late ' .. row, 1) end
redis.call('HSET', card, 'closed', 1)
announce()
""")

_ADD_CONNECTION: Final = _script("""
if not has('seat ' .. ARGV[3]) then return end
if redis.call('HSET', connections, ARGV[2], ARGV[3]) == 0 then return end
redis.call('PEXPIRE', connections, redis.call('PTTL', card))
announce()
""")

_REMOVE_CONNECTIONS: Final = _script(
    "if redis.call('HDEL', connections, unpack(ARGV, 2)) > 0 then announce() end"
)
_ANNOUNCE: Final = _script("announce()")
_LOAD: Final = _script("return {redis.call('HGETALL', card), redis.call('HGETALL', connections)}")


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
        rows = [_read_row(fields, name) for name in fields if name.startswith(("seat ", "left "))]
        holes = range(1, terms.holes + 1)
        return Scorecard(
            self.code,
            terms,
            rows=sorted(rows, key=lambda row: row.seat),
            coach={hole: int(raw) for hole in holes if (raw := fields.get(f"coach {hole}"))},
            rematch=fields.get("rematch", b"").decode() or None,
            is_closed="closed" in fields,
            barred=frozenset(name.split()[1] for name in fields if name.startswith("barred ")),
            connections={each: player.decode() for each, player in pairs(flat_connections)},
        )

    async def once_existed(self) -> bool:
        return bool(await self.redis.call("EXISTS", round_key(self.code, "marker")))

    async def seat(self, player: str) -> bool:
        """False if the round is full, closed or gone, or the player has left it."""
        return bool(await self._run(_SEAT, player, model.barred_tag(player, self.code)))

    async def unseat(self, player: str, *, removed: bool = False) -> None:
        await self._run(_UNSEAT, player, model.barred_tag(player, self.code), int(removed))

    async def close(self) -> None:
        await self._run(_CLOSE)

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


def _read_row(fields: dict[str, bytes], name: str) -> Row:
    fact, who = name.split()
    row = Row(
        seat=int(fields[name]),
        player=who if fact == "seat" else None,
        late=f"late {who}" in fields,
        removed=f"removed {who}" in fields,
    )
    while raw := fields.get(f"strokes {who} {len(row.strokes) + 1}"):
        row.strokes.append(int(raw))
    if raw := fields.get(f"progress {who}"):
        hole, cards_left = map(int, raw.split())
        row.progress = hole, cards_left
    return row
