"""The calendars of releases 1.0 and 1.1, and their one-time move into today's.

Release 1.0 kept JSON entries in the hash ``days``. Release 1.1 packed them by month in the hash
``calendar``. Nothing writes either any more.
"""

import struct
from datetime import date
from typing import Any, ClassVar, Final

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from game.engine import scoring
from game.engine.rules import Rules
from game.features.daily import store
from game.features.daily.model import DayEntry, stock_left
from game.features.daily.summary import Summary
from game.model import days
from game.model.errors import UnavailableError, UnreadableError
from game.model.result import Result
from game.store import codec, expiry, keys, players
from game.store.client import RedisClient, Script, pairs
from game.store.commit import Address, Command, compare_and_set

PARTS: Final = ("days", "calendar")

_READ: Final = Script("return {redis.call('HGETALL', KEYS[1]), redis.call('HGETALL', KEYS[2])}")

# A packed record is flags, which result is which, and the player's midnight in quarter hours after
# UTC's. Then come its own ``counted_in`` and the time of its clear, if flagged, and its results.
_HEAD: Final = struct.Struct(">BBb")
_RANKED, _SKIPS_A_DAY, _PLAYED_IN_TIME, _COUNTED, _OWN_COUNTED_IN, _CLEARED = 1, 2, 4, 8, 16, 32
_MOVES_BYTES, _TIME_BYTES, _INSTANT_BYTES = 7, 4, 6
_RULES: Final = (Rules.CLASSIC, Rules.RELAXED)
_COLUMN_CARDS: Final = 35


class _JsonEntry(DayEntry, kw_only=True):
    FORMAT: ClassVar[int] = 2
    IS_BINARY: ClassVar[bool] = False

    @classmethod
    def migrate(cls, fields: dict[str, Any]) -> None:
        # Format 1 had UTC days, and kept the time of no move or finish but a clear.
        best, was_cleared = fields.get("best"), "cleared_ms" in fields
        played_in_time = was_cleared or (fields["ranked"] and "counted_in" in fields)
        cleared_late = best and not best["cards_left"] and not was_cleared
        fields.update(
            day_ends_ms=days.end_ms(date.fromisoformat(fields["date"])),
            played_in_time=played_in_time,
            best_in_time=best if played_in_time and not cleared_late else fields.get("best_clean"),
        )


class _PackedMonth(Struct, array_like=True, forbid_unknown_fields=True):
    format: int
    # For the records that have none of their own.
    counted_in: int | None
    # By the day of the month times two, plus the ruleset's index.
    records: dict[int, bytes]


def keys_of(player_id: str) -> list[str]:
    return [keys.of_player(player_id, part) for part in PARTS]


async def migrate(redis: RedisClient, player_id: str) -> None:
    """All or nothing, and it does not renew the player. Damaged bytes are kept, not lost."""
    json_key, months_key = old_keys = keys_of(player_id)
    stored = {
        Address(key, field): raw
        for key, flat in zip(old_keys, await redis.run(_READ, old_keys), strict=True)
        for field, raw in pairs(flat)
    }
    if not stored:
        return
    entries: list[DayEntry] = []
    fields: dict[str, bytes] = {}
    for address, raw in stored.items():
        try:
            entries += (_json_entry if address.key == json_key else _month)(address, raw)
        except UnreadableError:
            fields[f"damaged {address.field}"] = raw
    player = await players.load(redis, player_id)
    fields[store.SUMMARY_FIELD] = codec.encode(
        Summary.of(entries, player.record if player else None)
    )
    fields |= {store.entry_field(each.date, each.rules): codec.encode(each) for each in entries}
    key = store.calendar_key(player_id)
    writes: list[Command] = [("HSETNX", key, field, raw) for field, raw in fields.items()]
    writes += [("DEL", json_key), ("DEL", months_key), *await _same_lifetime(redis, player_id, key)]
    # A conflict means that another process has just done this, or has erased the player.
    await compare_and_set(redis, stored, writes)


async def _same_lifetime(redis: RedisClient, player_id: str, key: str) -> list[Command]:
    """The commands that make a key last as long as the player, who may still have a TTL."""
    if due := await redis.call("ZSCORE", *expiry.locate(keys.player(player_id))):
        index, member = expiry.locate(key)
        return [("ZADD", index, "GT", int(float(due)), member)]
    ttl_ms = await redis.call("PTTL", keys.player(player_id))
    return [("PEXPIRE", key, ttl_ms)] if ttl_ms > 0 else []


def _json_entry(address: Address, raw: bytes) -> list[DayEntry]:
    entry = codec.decode(_JsonEntry, raw, " ".join(address))
    return [DayEntry(**asdict(entry))] if entry else []


def _month(address: Address, raw: bytes) -> list[DayEntry]:
    try:
        match fields := msgspec.msgpack.decode(raw):
            case [int(number), *_] if number > 1:
                raise UnavailableError("newer_format")
        month = msgspec.convert(fields, _PackedMonth)
        first = date.fromisoformat(f"{address.field}-01")
        return [
            _unpack(record, first.replace(day=slot // 2), _RULES[slot % 2], month.counted_in)
            for slot, record in month.records.items()
        ]
    except (*codec.DAMAGE, ValueError, IndexError, struct.error) as error:
        raise codec.unreadable(" ".join(address), error) from None


def _unpack(record: bytes, day: date, rules: Rules, counted_in: int | None) -> DayEntry:
    flags, choices, quarter_hours = _HEAD.unpack_from(record)
    at, utc_end_ms, cleared_ms = _HEAD.size, days.end_ms(day), None
    if flags & _OWN_COUNTED_IN:
        counted_in = int.from_bytes(record[at : (at := at + _INSTANT_BYTES)])
    if flags & _CLEARED:
        cleared_ms = utc_end_ms + int.from_bytes(record[at : (at := at + _TIME_BYTES)], signed=True)
    size = _MOVES_BYTES + _TIME_BYTES
    if at > len(record) or (len(record) - at) % size:
        raise ValueError("A record has the wrong length")
    distinct = [None, *(_unpack_result(record[n : n + size]) for n in range(at, len(record), size))]
    return DayEntry(
        date=day,
        rules=rules,
        ranked=bool(flags & _RANKED),
        day_ends_ms=utc_end_ms + quarter_hours * days.QUARTER_HOUR_MS,
        skips_a_day=bool(flags & _SKIPS_A_DAY),
        counted_in=counted_in if flags & _COUNTED else None,
        played_in_time=bool(flags & _PLAYED_IN_TIME),
        cleared_ms=cleared_ms,
        best=distinct[choices & 3],
        best_in_time=distinct[choices >> 2 & 3],
        best_clean=distinct[choices >> 4 & 3],
    )


def _unpack_result(packed: bytes) -> Result:
    """After a leading 1, each move is a bit: 1 for a play and 0 for a draw. The time follows."""
    moves = f"{int.from_bytes(packed[:_MOVES_BYTES]):b}"[1:]
    chains = tuple(map(len, moves.split("0")))
    score = sum(map(scoring.chain_points, chains))
    result = Result(
        _COLUMN_CARDS - sum(chains), score, int.from_bytes(packed[_MOVES_BYTES:]), chains
    )
    if not result.cards_left:
        result.score += scoring.win_bonus(stock_left(result))
    return result
