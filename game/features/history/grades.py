"""The coach's grades of a player's games, and their packed form."""

import struct
import zlib
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from game.features.history.model import Entry
from game.model.errors import UnavailableError
from game.solver.answers import Habit
from game.store import codec

FORMAT: Final = 1

# Format, and whether the games that were stored before the history began have been imported.
_HEADER: Final = struct.Struct(">B?")
# Tag, cost, number of mistakes.
_GRADE: Final = struct.Struct(">IHB")
# Six bits for the moves before it, four for the habit and six for the cost.
_MISTAKE: Final = struct.Struct(">H")
_GRADE_UNITS: Final = 100
_MISTAKE_UNITS: Final = 5
_HABITS: Final = (None, *Habit)


class Mistake(NamedTuple):
    # How many moves came before it.
    after: int
    habit: Habit | None
    cost: float


class Grade(NamedTuple):
    """Costs are in cards: how many more a decision is expected to leave than the coach's."""

    cost: float
    mistakes: tuple[Mistake, ...] = ()


@dataclass(slots=True)
class GradeBook:
    imported: bool = False
    by_tag: dict[int, Grade] = field(default_factory=dict)

    def of(self, entry: Entry) -> Grade | None:
        return self.by_tag.get(tag_of(entry))


def tag_of(entry: Entry) -> int:
    """It covers the line, so that a better finish is graded afresh."""
    return zlib.crc32(f"{entry.game} {entry.unaided_line}".encode())


def pack(book: GradeBook) -> bytes:
    parts = [_HEADER.pack(FORMAT, book.imported)]
    for tag, (cost, mistakes) in book.by_tag.items():
        parts.append(_GRADE.pack(tag, round(cost * _GRADE_UNITS), len(mistakes)))
        for after, habit, cards in mistakes:
            units = min(round(cards * _MISTAKE_UNITS), 0x3F)
            parts.append(_MISTAKE.pack(after << 10 | _HABITS.index(habit) << 6 | units))
    return b"".join(parts)


def unpack(raw: bytes, key: str) -> GradeBook:
    if not raw:
        return GradeBook()
    if raw[0] > FORMAT:
        raise UnavailableError("newer_format")
    try:
        book, at = GradeBook(_HEADER.unpack_from(raw)[1]), _HEADER.size
        while at < len(raw):
            tag, cost, count = _GRADE.unpack_from(raw, at)
            first, at = at + _GRADE.size, at + _GRADE.size + count * _MISTAKE.size
            mistakes = tuple(
                Mistake(bits >> 10, _HABITS[bits >> 6 & 0xF], (bits & 0x3F) / _MISTAKE_UNITS)
                for (bits,) in _MISTAKE.iter_unpack(raw[first:at])
            )
            book.by_tag[tag] = Grade(cost / _GRADE_UNITS, mistakes)
    except (struct.error, IndexError) as error:
        raise codec.unreadable(key, error) from None
    return book
