"""A day's two leaderboards, and a tally of results from which the histogram is drawn.

A result is packed into its sorted-set score, lowest best: cards left, then points short of the
ceiling, then time. No operation grows faster than the logarithm of the number of players.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Final, NamedTuple

from game.engine.rules import Rules
from game.features.daily.store import day_key
from game.model import lifetimes
from game.model.result import Result
from game.store import expiry
from game.store.client import RedisClient, Script, pairs

BOARDS: Final = ("clean", "open")
SCORE_BAND: Final = 50

_SCORES: Final = 2**12
_TIMES: Final = 2**32

# KEYS: the boards in the order of BOARDS, then the tally.
_PRELUDE: Final = f"""
local boards, tally = {{'{BOARDS[0]}', '{BOARDS[1]}'}}, KEYS[3]
local function count(board, packed, change)
  local outcome = math.floor(tonumber(packed) / {_TIMES})
  local left, score = math.floor(outcome / {_SCORES}), {_SCORES - 1} - outcome % {_SCORES}
  local band = left > 0 and 0 or score - score % {SCORE_BAND}
  redis.call('HINCRBY', tally, boards[board] .. ' ' .. left .. ' ' .. band, change)
  redis.call('HINCRBY', tally, 'revision', 1)
end
"""

# KEYS[4] is the expiry index. ARGV: the player, the result, the first board that it belongs on, and
# when the rows and the tally are due for removal.
_POST: Final = Script(
    _PRELUDE
    + """
for board = tonumber(ARGV[3]), 2 do
  local old = redis.call('ZSCORE', KEYS[board], ARGV[1])
  if not old or tonumber(ARGV[2]) < tonumber(old) then
    redis.call('ZADD', KEYS[board], ARGV[2], ARGV[1])
    redis.call('ZADD', KEYS[4], ARGV[4], boards[board], ARGV[5], 'tally')
    count(board, ARGV[2], 1)
    if old then count(board, old, -1) end
  end
end
"""
)

# ARGV: two players, then the first one's result for each board, or nothing. A board that has
# neither player has lapsed, and its tally must not count the result again.
_REPLACE: Final = Script(
    _PRELUDE
    + """
for board = 1, 2 do
  local had_row, result = false, ARGV[2 + board]
  for player = 1, 2 do
    local old = redis.call('ZSCORE', KEYS[board], ARGV[player])
    if old then
      redis.call('ZREM', KEYS[board], ARGV[player])
      count(board, old, -1)
      had_row = true
    end
  end
  if had_row and result ~= '' then
    redis.call('ZADD', KEYS[board], result, ARGV[1])
    count(board, result, 1)
  end
end
"""
)

_TOP: Final = Script("""
return {redis.call('HGETALL', KEYS[3]),
        redis.call('ZRANGE', KEYS[1], 0, ARGV[1] - 1, 'WITHSCORES'),
        redis.call('ZRANGE', KEYS[2], 0, ARGV[1] - 1, 'WITHSCORES')}
""")

# ARGV: how many rows to take on each side, then the players.
_AROUND: Final = Script("""
local found, sizes = {}, {redis.call('ZCARD', KEYS[1]), redis.call('ZCARD', KEYS[2])}
for player = 2, #ARGV do
  local own = {{0, 0, ''}, {0, 0, ''}}
  for board = 1, 2 do
    local rank = redis.call('ZRANK', KEYS[board], ARGV[player])
    if rank then
      local first = math.max(rank - ARGV[1], 0)
      local rows = redis.call('ZRANGE', KEYS[board], first, rank + ARGV[1], 'WITHSCORES')
      own[board] = {sizes[board], first, table.concat(rows, ' ')}
    end
  end
  found[player - 1] = own
end
return found
""")


@dataclass(frozen=True, slots=True)
class Row:
    rank: int
    player: str
    result: Result


@dataclass(frozen=True, slots=True)
class Top:
    # Rises with every change to either board.
    revision: int
    rows: dict[str, list[Row]]
    # By board, cards left, and the lowest score of the band (0 unless cleared).
    tally: dict[tuple[str, int, int], int]


class Neighbourhood(NamedTuple):
    """The rows around a player on one board. The default is for a player who is not on it."""

    players: int = 0
    rows_above: int = 0
    # Left as Redis sent them, since a live page mostly just compares them with the last.
    raw_rows: bytes = b""

    @property
    def rows(self) -> list[Row]:
        return _rows(self.raw_rows.split(), self.rows_above)


@dataclass(frozen=True, slots=True)
class Leaderboards:
    redis: RedisClient
    day: date
    rules: Rules

    async def post(self, player: str, result: Result, uptime_ms: int, *, clean: bool) -> None:
        """Keeps each player's best, so posting twice does no harm."""
        keys = self._keys()
        index, _ = expiry.locate(keys[0])
        rows_due = expiry.due_ms(uptime_ms, lifetimes.LEADERBOARD)
        tally_due = expiry.due_ms(uptime_ms, lifetimes.DAILY_DEAL)
        arguments = (player, pack(result), 1 if clean else 2, rows_due, tally_due)
        await self.redis.run(_POST, [*keys, index], arguments)

    async def remove(self, player: str) -> None:
        await self.replace(player, player, None, None)

    async def replace(
        self, player: str, other: str, clean: Result | None, best: Result | None
    ) -> None:
        """Give the player these results, in place of their own rows and the other player's."""
        results = (pack(each) if each else "" for each in (clean, best))
        await self.redis.run(_REPLACE, self._keys(), [player, other, *results])

    async def top(self, count: int) -> Top:
        flat_tally, *boards = await self.redis.run(_TOP, self._keys(), [count])
        counts = {field: int(value) for field, value in pairs(flat_tally)}
        revision = counts.pop("revision", 0)
        tally = {}
        for field, players in counts.items():
            board, left, band = field.split()
            tally[board, int(left), int(band)] = players
        rows = {board: _rows(flat, 0) for board, flat in zip(BOARDS, boards, strict=True)}
        return Top(revision, rows, tally)

    async def around(self, players: Sequence[str], reach: int) -> list[tuple[Neighbourhood, ...]]:
        """For each player, their neighbourhood on each of BOARDS."""
        found = await self.redis.run(_AROUND, self._keys(), [reach, *players])
        return [tuple(map(Neighbourhood._make, own)) for own in found]

    def _keys(self) -> list[str]:
        return [day_key(self.day, self.rules, part) for part in (*BOARDS, "tally")]


def pack(result: Result) -> int:
    outcome = result.cards_left * _SCORES + (_SCORES - 1 - result.score)
    return outcome * _TIMES + min(result.time_ms, _TIMES - 1)


def _unpack(packed: int) -> Result:
    outcome, time_ms = divmod(packed, _TIMES)
    cards_left, short = divmod(outcome, _SCORES)
    return Result(cards_left, _SCORES - 1 - short, time_ms)


def _rows(flat: list[bytes], rows_above: int) -> list[Row]:
    return [
        Row(rank, player, _unpack(int(float(packed))))
        for rank, (player, packed) in enumerate(pairs(flat), rows_above + 1)
    ]
