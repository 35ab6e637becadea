"""Reads the packed history and grades that release 1.1 stored. Only the migration uses it."""

import base64
import zlib
from contextlib import suppress
from datetime import date
from io import BytesIO
from typing import Final

from game.engine.cards import DECK
from game.engine.rules import Rules
from game.features.history.model import Entry, Mistake
from game.solver.answers import Habit

# A list of entries, newest first, and a string of grades.
ENTRIES_PART: Final = "history"
GRADES_PART: Final = "grades"
# The grades start with their format, and then whether release 1.0's games had been taken in.
HAS_STORED_GAMES: Final = b"\x01\x01"

_FORMAT: Final = 1
_KINDS: Final = ("ordinary", "daily", "hole", "practice")
_RULES: Final = (Rules.CLASSIC, Rules.RELAXED, Rules.STRICT)
_HABITS: Final = (None, *Habit)
_ID_PREFIXES: Final = ("", "o-")
_DECK_BYTES: Final = 29
_FINISHED, _BEST_IS_UNAIDED, _HAS_OTHER_LINE = 1, 2, 4


class _Reader(BytesIO):
    def take(self, size: int) -> bytes:
        if len(part := self.read(size)) < size:
            raise ValueError("The value is cut short")
        return part

    def number(self, size: int = 1) -> int:
        return int.from_bytes(self.take(size))

    def sized(self) -> bytes:
        return self.take(self.number())

    def line(self) -> str:
        """An octal digit a move, after a 1 that keeps the leading zeros."""
        return f"{int.from_bytes(self.sized()):o}"[1:].replace("7", "d")


def read_entry(raw: bytes) -> Entry | None:
    """None if it is damaged."""
    with suppress(IndexError, ValueError):
        if raw[0] == _FORMAT:
            return _read_entry(_Reader(raw[1:]))
    return None


def add_grades(raw: bytes, entries: list[Entry]) -> None:
    """Games whose grades are damaged are left to be graded again."""
    by_tag = {zlib.crc32(f"{each.game} {each.unaided_line}".encode()): each for each in entries}
    reader = _Reader(raw[len(HAS_STORED_GAMES) :])
    # Reading past the end stops the loop.
    with suppress(IndexError, ValueError):
        while raw[0] == _FORMAT:
            tag, hundredths = reader.number(4), reader.number(2)
            # Six bits for the moves before it, four for the habit and six for fifths of a card.
            mistakes = tuple(
                Mistake(bits >> 10, _HABITS[bits >> 6 & 0xF], (bits & 0x3F) / 5)
                for bits in [reader.number(2) for _ in range(reader.number())]
            )
            if entry := by_tag.get(tag):
                entry.cost, entry.mistakes = hundredths / 100, mistakes


def _read_entry(reader: _Reader) -> Entry:
    if (form := reader.number()) < len(_ID_PREFIXES):
        game_id = _ID_PREFIXES[form] + base64.urlsafe_b64encode(reader.take(12)).decode()
    else:
        game_id = reader.sized().decode()
    ended_ms, (kind_and_rules, flags) = reader.number(6), reader.take(2)
    score, cards_left, deal = reader.number(2), reader.number(), reader.sized()
    kind = _KINDS[kind_and_rules >> 4]
    return Entry(
        game=game_id,
        kind=kind,
        rules=_RULES[kind_and_rules & 0xF],
        deal=_read_deck(deal) if len(deal) == _DECK_BYTES else str(int.from_bytes(deal)),
        ended_ms=ended_ms,
        finished=bool(flags & _FINISHED),
        # Release 1.1 recorded nothing about help in an unfinished game, so assume that it had some.
        assisted=not flags & _BEST_IS_UNAIDED,
        score=score,
        cards_left=cards_left,
        # These four follow in this order.
        day=date.fromordinal(reader.number(3)) if kind == "daily" else None,
        hole=reader.number() if kind == "hole" else None,
        line=reader.line(),
        earlier_line=reader.line() if flags & _HAS_OTHER_LINE else None,
    )


def _read_deck(raw: bytes) -> tuple[int, ...]:
    """From its Lehmer code: each card's place among those not yet dealt."""
    code, places = int.from_bytes(raw), []
    for size in range(1, len(DECK) + 1):
        code, place = divmod(code, size)
        places.append(place)
    left = list(range(len(DECK)))
    return tuple(left.pop(place) for place in reversed(places))
