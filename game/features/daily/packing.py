"""A month of a player's calendar as bytes. docs/daily.md has the layout."""

import struct
from datetime import date
from typing import Final

import msgspec
from msgspec import Struct, field

from game.engine import scoring
from game.engine.rules import Rules
from game.features.daily.model import DayEntry
from game.model import days
from game.model.errors import UnavailableError
from game.model.result import Result
from game.store import codec

FORMAT: Final = 1

# The order is part of the format.
_RULES: Final = (Rules.CLASSIC, Rules.RELAXED)
_RANKED, _SKIPS_A_DAY, _PLAYED_IN_TIME, _COUNTED, _OWN_COUNTED_IN, _CLEARED = 1, 2, 4, 8, 16, 32
_RESULTS: Final = ("best", "best_in_time", "best_clean")
_HEAD: Final = struct.Struct(">BBb")
_MOVES_BYTES, _TIME_BYTES, _INSTANT_BYTES = 7, 4, 6

_COLUMN_CARDS: Final = 35
_STOCK_CARDS: Final = 16
_CHAIN_POINTS: Final = tuple(map(scoring.chain_points, range(8 * _MOVES_BYTES)))
_MISFITS: Final = (ValueError, OverflowError, IndexError, struct.error)


class Month(Struct, array_like=True, forbid_unknown_fields=True):
    """Records stay packed until they are asked for."""

    format: int = FORMAT
    # The ``counted_in`` that its entries share until the player resets their statistics.
    counted_in: int | None = None
    records: dict[int, bytes] = field(default_factory=dict)

    def get(self, day: date, rules: Rules) -> DayEntry | None:
        record = self.records.get(_slot(day, rules))
        return _unpack(record, day, rules, self.counted_in) if record else None

    def put(self, entry: DayEntry) -> bool:
        """False, with the month left without it, if packing would lose any of it."""
        if self.counted_in is None:
            self.counted_in = entry.counted_in
        entry.format = entry.FORMAT
        try:
            slot = _slot(entry.date, entry.rules)
            self.records.pop(slot, None)
            record = _pack(entry, self.counted_in)
            if _unpack(record, entry.date, entry.rules, self.counted_in) != entry:
                return False
        except _MISFITS:
            return False
        self.records[slot] = record
        return True

    def encode(self) -> bytes:
        return msgspec.msgpack.encode(self) if self.records else b""


def decode(raw: bytes | None, key: str) -> Month:
    """Raises as ``codec.decode`` does."""
    if not raw:
        return Month()
    try:
        match fields := msgspec.msgpack.decode(raw):
            case [int(number), *_] if number > FORMAT:
                raise UnavailableError("newer_format")
        month = msgspec.convert(fields, Month)
    except codec.DAMAGE as error:
        raise codec.unreadable(key, error) from None
    if not all(map(_is_whole, month.records.values())):
        raise codec.unreadable(key, "a record has the wrong length")
    return month


def stock_left(result: Result) -> int:
    return _STOCK_CARDS + 1 - len(result.chains)


def _slot(day: date, rules: Rules) -> int:
    return day.day * len(_RULES) + _RULES.index(rules)


def _pack(entry: DayEntry, counted_in: int | None) -> bytes:
    flags = entry.ranked * _RANKED | entry.skips_a_day * _SKIPS_A_DAY
    flags |= entry.played_in_time * _PLAYED_IN_TIME
    body, utc_end_ms = b"", days.end_ms(entry.date)
    if entry.counted_in is not None:
        flags |= _COUNTED
        if entry.counted_in != counted_in:
            flags |= _OWN_COUNTED_IN
            body += entry.counted_in.to_bytes(_INSTANT_BYTES)
    if entry.cleared_ms is not None:
        flags |= _CLEARED
        body += (entry.cleared_ms - utc_end_ms).to_bytes(_TIME_BYTES, signed=True)
    # The three results are often one game, which is then stored once.
    distinct: list[Result | None] = [None]
    choices = 0
    for place, name in enumerate(_RESULTS):
        if (result := getattr(entry, name)) not in distinct:
            distinct.append(result)
            body += _pack_result(result)
        choices |= distinct.index(result) << 2 * place
    quarter_hours = (entry.day_ends_ms - utc_end_ms) // days.QUARTER_HOUR_MS
    return _HEAD.pack(flags, choices, quarter_hours) + body


def _unpack(record: bytes, day: date, rules: Rules, counted_in: int | None) -> DayEntry:
    flags, choices, quarter_hours = _HEAD.unpack_from(record)
    at, utc_end_ms, cleared_ms = _HEAD.size, days.end_ms(day), None
    if flags & _OWN_COUNTED_IN:
        counted_in = int.from_bytes(record[at : (at := at + _INSTANT_BYTES)])
    if flags & _CLEARED:
        cleared_ms = utc_end_ms + int.from_bytes(record[at : (at := at + _TIME_BYTES)], signed=True)
    size = _MOVES_BYTES + _TIME_BYTES
    distinct = [None, *(_unpack_result(record[n : n + size]) for n in range(at, len(record), size))]
    return DayEntry(
        format=DayEntry.FORMAT,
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


def _is_whole(record: bytes) -> bool:
    if len(record) < _HEAD.size:
        return False
    flags, choices = record[:2]
    size = _HEAD.size + max(choices & 3, choices >> 2 & 3, choices >> 4 & 3) * (
        _MOVES_BYTES + _TIME_BYTES
    )
    size += bool(flags & _OWN_COUNTED_IN) * _INSTANT_BYTES + bool(flags & _CLEARED) * _TIME_BYTES
    return len(record) == size


def _pack_result(result: Result) -> bytes:
    """A bit a move, after a leading 1: 1 for a play, 0 for a draw. The rest follows from them."""
    moves = "0".join("1" * chain for chain in result.chains)
    return int(f"1{moves}", 2).to_bytes(_MOVES_BYTES) + result.time_ms.to_bytes(_TIME_BYTES)


def _unpack_result(packed: bytes) -> Result:
    moves = f"{int.from_bytes(packed[:_MOVES_BYTES]):b}"[1:]
    chains = tuple(map(len, moves.split("0")))
    score = sum(map(_CHAIN_POINTS.__getitem__, chains))
    result = Result(
        _COLUMN_CARDS - sum(chains), score, int.from_bytes(packed[_MOVES_BYTES:]), chains
    )
    if not result.cards_left:
        result.score += scoring.win_bonus(stock_left(result))
    return result
