"""A round's shared scorecard: one hash in which each fact has a field of its own.

So players never write over each other. Each change is announced to the round's open tabs.
"""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Final

from game import clock
from game.store import connection, keys, lifetimes, pushes
from game.store.formats import RoundTerms, decode, encode

# KEYS: the card, the open tabs, the marker that outlives both. ARGV[1]: the announcement.
_PRELUDE: Final = f"""
local card, tabs = KEYS[1], KEYS[2]
local function announce()
  local told = {{}}
  for _, tab in ipairs(redis.call('HKEYS', tabs)) do
    local channel = '{keys.WORKER_CHANNEL_PREFIX}' .. string.match(tab, '^[^.]*')
    if not told[channel] then told[channel] = redis.call('PUBLISH', channel, ARGV[1]) end
  end
end
local function has(field) return redis.call('HEXISTS', card, field) == 1 end
"""


def _script(body: str) -> connection.Script:
    return connection.Script(_PRELUDE + body)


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
_NOTE: Final = _script("""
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

_ARRIVE: Final = _script("""
if not has('seat ' .. ARGV[3]) or redis.call('HSET', tabs, ARGV[2], ARGV[3]) == 0 then return end
redis.call('PEXPIRE', tabs, redis.call('PTTL', card))
announce()
""")

_DEPART: Final = _script("if redis.call('HDEL', tabs, unpack(ARGV, 2)) > 0 then announce() end")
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
    # The player in each open tab.
    tabs: dict[str, str]


async def create(code: str, terms: RoundTerms) -> None:
    """Does nothing if the round exists."""
    spans = map(clock.in_ms, (lifetimes.ROUND, lifetimes.ROUND_MARKER))
    await _run(_CREATE, code, encode(terms), *spans)


async def load(code: str) -> Scorecard | None:
    flat_card, flat_tabs = await _run(_LOAD, code)
    fields = dict(connection.pairs(flat_card))
    terms = decode(RoundTerms, fields.get("terms"))
    if terms is None or terms.expires_ms <= clock.now_ms():
        return None
    arrivals = {int(value): name[5:] for name, value in fields.items() if name.startswith("seat ")}
    holes = range(1, terms.holes + 1)
    return Scorecard(
        code,
        terms,
        seats={player: _read_seat(fields, player) for _, player in sorted(arrivals.items())},
        coach={hole: int(raw) for hole in holes if (raw := fields.get(f"coach {hole}"))},
        rematch=fields.get("rematch", b"").decode() or None,
        tabs={tab: player.decode() for tab, player in connection.pairs(flat_tabs)},
    )


async def once_existed(code: str) -> bool:
    return bool(await connection.call("EXISTS", keys.of_round(code, "marker")))


async def seat(code: str, player: str, most_players: int) -> Seating:
    return Seating((await _run(_SEAT, code, player, most_players)).decode())


async def unseat(code: str, player: str) -> None:
    await _run(_UNSEAT, code, player)


async def post_strokes(code: str, player: str, hole: int, strokes: int) -> None:
    await _run(_NOTE, code, f"seat {player}", "HSETNX", f"strokes {player} {hole}", strokes)


async def post_progress(code: str, player: str, hole: int, cards_left: int) -> None:
    await _run(_NOTE, code, f"seat {player}", "HSET", f"progress {player}", f"{hole} {cards_left}")


async def post_coach(code: str, hole: int, strokes: int) -> None:
    await _run(_NOTE, code, "terms", "HSETNX", f"coach {hole}", strokes)


async def post_rematch(code: str, rematch: str) -> None:
    await _run(_NOTE, code, "terms", "HSETNX", "rematch", rematch)


async def arrive(code: str, tab: str, player: str) -> None:
    await _run(_ARRIVE, code, tab, player)


async def depart(code: str, *tabs: str) -> None:
    await _run(_DEPART, code, *tabs)


async def announce(code: str) -> None:
    await _run(_ANNOUNCE, code)


def _read_seat(fields: dict[str, bytes], player: str) -> Seat:
    seat = Seat()
    while raw := fields.get(f"strokes {player} {len(seat.strokes) + 1}"):
        seat.strokes.append(int(raw))
    if raw := fields.get(f"progress {player}"):
        hole, cards_left = map(int, raw.split())
        seat.progress = hole, cards_left
    return seat


async def _run(script: connection.Script, code: str, *arguments: connection.Argument) -> Any:
    round_keys = [keys.of_round(code, part) for part in ("card", "tabs", "marker")]
    return await script.run(round_keys, [pushes.round_changed(code), *arguments])
