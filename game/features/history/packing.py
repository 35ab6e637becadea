"""An entry as bytes. docs/history.md lays out the format."""

import base64
import re
import struct
from datetime import date
from io import BytesIO
from typing import Final

from game.engine.rules import Rules
from game.features.history import decks
from game.features.history.model import Entry

FORMAT: Final = 1

# Stored as indexes, so add new ones at the end.
_KINDS: Final = ("ordinary", "daily", "hole", "practice")
_RULES: Final = (Rules.CLASSIC, Rules.RELAXED, Rules.STRICT)
_ID_PREFIXES: Final = ("", "o-")

_USUAL_ID: Final = re.compile(r"(o-)?([A-Za-z0-9_-]{16})")
_ID_BYTES: Final = 12
_TIME_BYTES: Final = 6
_DAY_BYTES: Final = 3
# Kind and rules, flags, score, cards left.
_RESULT: Final = struct.Struct(">BBHB")
_FINISHED, _BEST_IS_UNAIDED, _HAS_OTHER_LINE = 1, 2, 4


def prefix_of(game_id: str) -> bytes:
    """What the game's entry starts with, and no other's."""
    if usual := _USUAL_ID.fullmatch(game_id):
        form = _ID_PREFIXES.index(usual[1] or "")
        return bytes([FORMAT, form]) + base64.urlsafe_b64decode(usual[2])
    return bytes([FORMAT, len(_ID_PREFIXES)]) + _sized(game_id.encode())


def pack(entry: Entry) -> bytes:
    other_line = entry.unaided_line if entry.unaided_line != entry.line else None
    flags = (
        _FINISHED * entry.finished
        | _BEST_IS_UNAIDED * (entry.unaided_line == entry.line)
        | _HAS_OTHER_LINE * (other_line is not None)
    )
    kind_and_rules = _KINDS.index(entry.kind) << 4 | _RULES.index(entry.rules)
    deal = entry.deal
    return b"".join(
        (
            prefix_of(entry.game),
            entry.ended_ms.to_bytes(_TIME_BYTES),
            _RESULT.pack(kind_and_rules, flags, entry.score, entry.cards_left),
            _sized(_shortest(deal) if isinstance(deal, int) else deal),
            entry.day.toordinal().to_bytes(_DAY_BYTES) if entry.day else b"",
            bytes([entry.hole]) if entry.hole else b"",
            _pack_line(entry.line),
            _pack_line(other_line) if other_line else b"",
        )
    )


def unpack(raw: bytes) -> Entry | None:
    """None if it is damaged, or of a later format."""
    try:
        return _unpack(_Reader(raw)) if raw[0] == FORMAT else None
    except (IndexError, ValueError):
        return None


class _Reader(BytesIO):
    def take(self, size: int) -> bytes:
        if len(part := self.read(size)) < size:
            raise ValueError("The entry is cut short")
        return part

    def number(self, size: int = 1) -> int:
        return int.from_bytes(self.take(size))

    def sized(self) -> bytes:
        return self.take(self.number())

    def line(self) -> str:
        return f"{int.from_bytes(self.sized()):o}"[1:].replace("7", "d")


def _unpack(reader: _Reader) -> Entry:
    _, form = reader.take(2)
    if form < len(_ID_PREFIXES):
        game_id = _ID_PREFIXES[form] + base64.urlsafe_b64encode(reader.take(_ID_BYTES)).decode()
    else:
        game_id = reader.sized().decode()
    ended_ms = reader.number(_TIME_BYTES)
    kind_and_rules, flags, score, cards_left = _RESULT.unpack(reader.take(_RESULT.size))
    kind, deal = _KINDS[kind_and_rules >> 4], reader.sized()
    day = date.fromordinal(reader.number(_DAY_BYTES)) if kind == "daily" else None
    hole = reader.number() if kind == "hole" else None
    line = reader.line()
    other_line = reader.line() if flags & _HAS_OTHER_LINE else None
    return Entry(
        game=game_id,
        kind=kind,
        rules=_RULES[kind_and_rules & 0xF],
        deal=deal if len(deal) == decks.SIZE else int.from_bytes(deal),
        day=day,
        hole=hole,
        ended_ms=ended_ms,
        finished=bool(flags & _FINISHED),
        score=score,
        cards_left=cards_left,
        line=line,
        unaided_line=line if flags & _BEST_IS_UNAIDED else other_line,
    )


def _sized(raw: bytes) -> bytes:
    return bytes([len(raw)]) + raw


def _shortest(number: int) -> bytes:
    return number.to_bytes((number.bit_length() + 7) // 8)


def _pack_line(line: str) -> bytes:
    """An octal digit a move, after a 1 that keeps the leading zeros."""
    return _sized(_shortest(int("1" + line.replace("d", "7"), 8)))
