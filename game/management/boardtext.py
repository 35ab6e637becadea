"""Board text, as PySolFC exports it and as people retype it. docs/cli.md gives the format."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Final

from game.engine.cards import Card, is_card
from game.engine.deals import COLUMN_HEIGHT, COLUMNS, STOCK_CARDS
from game.engine.position import Columns, Position
from game.engine.rules import Rules

_TALON: Final = "Talon"
_WASTE: Final = "Foundations"
_LABEL: Final = re.compile(r"(?:(talon|stock)|foundations?|founds?|waste)\b\s*(:?)(.*)", re.I)
# black-hole-solver prints each board between these, with its moves outside them.
_START: Final = "[START BOARD]"
_END: Final = "[END BOARD]"
_LINE_END: Final = re.compile(r"\r{0,2}\n|[\r\x85\u2028\u2029]")
_COLOUR_CODE: Final = re.compile(r"\x1b\[[0-9;]*m")
_WORD: Final = re.compile(r"[^\s,;]+")
# Suit symbols become letters. Emoji selectors, zero-width marks and DOS's end of file go.
_PLAIN: Final = str.maketrans("♣♧♦♢♥♡♠♤", "CCDDHHSS", "\ufe0e\ufe0f\ufeff\u200b\x1a")
_QUOTED_LENGTH: Final = 20


class BoardTextError(ValueError):
    """The text is not a board. The message is in English, for the command line."""


def read_board(text: str, rules: Rules) -> Position:
    """The position that the text describes, with no points scored yet.

    >>> read_board("Talon: 9c\\nFoundations: 10♥\\nQS JD\\n", Rules.CLASSIC).playable
    ('JD',)
    """
    # One character at a time, because sorting a long run of combining marks takes quadratic time.
    text = "".join(unicodedata.normalize("NFKC", each) for each in text).translate(_PLAIN)
    text = _COLOUR_CODE.sub("", text)
    if not text.strip():
        raise BoardTextError("There is no board here: the text is empty.")
    lines = _LINE_END.split(text)
    reader = _Reader()
    for line in lines if lines[-1] else lines[:-1]:
        reader.read(line.strip())
    return reader.position(rules)


def write_board(position: Position) -> str:
    """The text that PySolFC would export."""
    talon = [f"{_TALON}: {' '.join(position.stock)}"] if position.stock else []
    lines = [*talon, f"{_WASTE}: {position.waste}", *map(" ".join, position.columns)]
    return "".join(f"{line}\n" for line in lines)


@dataclass(slots=True)
class _Reader:
    line_number: int = 0
    piles: dict[str, tuple[Card, ...]] = field(default_factory=dict)
    # One for each line after the labelled ones, blank lines included.
    rows: list[tuple[Card, ...]] = field(default_factory=list)
    first_row_line: int = 0
    ended: bool = False
    lines_of_cards: dict[Card, int] = field(default_factory=dict)

    def read(self, line: str) -> None:
        self.line_number += 1
        label = _LABEL.fullmatch(line)
        if line.upper() == _START:
            if self.lines_of_cards:
                raise self._error("this starts a second board. Give one board at a time.")
        elif line.upper() == _END:
            self.ended = True
        elif label and (label[2] or not _is_title(label[3])):
            self._read_pile(_TALON if label[1] else _WASTE, label[3])
        elif self.ended and (not line or _is_title(line)):
            return
        elif not (line.startswith("#") or (not self.piles and _is_title(line))):
            # black-hole-solver starts each column with a colon.
            self._read_row(line.removeprefix(":"))

    def position(self, rules: Rules) -> Position:
        if _WASTE not in self.piles:
            raise self._error(
                f"the waste card is missing. Put a line such as “{_WASTE}: 7H” before the columns.",
                self.first_row_line,
            )
        stock = self.piles.get(_TALON, ())
        # Editors trim the blank lines of empty columns, but a fresh deal has none to trim.
        if len(self.rows) < COLUMNS and (len(stock) == STOCK_CARDS or not any(self.rows)):
            raise self._error(
                f"the board ends after {len(self.rows)} of its {COLUMNS} columns. "
                "An empty column needs an empty line."
            )
        return Position(rules, self._columns(), self.piles[_WASTE][0], stock)

    def _columns(self) -> Columns:
        # Blank lines hold the places of empty columns, unless there are too many to mean that.
        rows = [row for row in self.rows if row] if any(self.rows[COLUMNS:]) else self.rows
        return (*rows, *[()] * COLUMNS)[:COLUMNS]

    def _read_pile(self, name: str, text: str) -> None:
        if name in self.piles:
            raise self._error(f"this is a second {name} line. Give one board at a time.")
        cards = self._cards("" if text.strip() == "-" else text)
        if name == _TALON and len(cards) > STOCK_CARDS:
            raise self._error(f"the talon has {len(cards)} cards; it holds at most {STOCK_CARDS}.")
        if name == _WASTE and not cards:
            raise self._error(f"the waste card is missing after “{_WASTE}:”.")
        if name == _WASTE and len(cards) > 1:
            raise self._error(f"the waste has {len(cards)} cards; give only its top card.")
        self.piles[name] = cards
        if not any(self.rows):
            self.rows.clear()

    def _read_row(self, text: str) -> None:
        cards = self._cards(text)
        if cards and self.ended:
            raise self._error(f"these cards come after {_END}.")
        if len(cards) > COLUMN_HEIGHT:
            raise self._error(
                f"this column has {len(cards)} cards; it holds at most {COLUMN_HEIGHT}."
            )
        if cards and sum(map(bool, self.rows)) == COLUMNS:
            raise self._error(f"this is one column too many; a board has {COLUMNS}.")
        if cards and not self.first_row_line:
            self.first_row_line = self.line_number
        self.rows.append(cards)

    def _cards(self, text: str) -> tuple[Card, ...]:
        cards = []
        for word in _WORD.findall(text):
            card = _card(word)
            if card is None:
                raise self._error(
                    f"{_quoted(word)} is not a card. Write rank then suit, such as AS, 7H or TD."
                )
            if card in self.lines_of_cards:
                first = self.lines_of_cards[card]
                raise self._error(f"duplicate card {card}: it is already on line {first}.")
            self.lines_of_cards[card] = self.line_number
            cards.append(card)
        return tuple(cards)

    def _error(self, problem: str, line_number: int = 0) -> BoardTextError:
        return BoardTextError(f"Line {line_number or self.line_number}: {problem}")


def _card(word: str) -> Card | None:
    card = word.upper().replace("10", "T")
    return card if is_card(card) else None


def _is_title(line: str) -> bool:
    """Mostly not cards. A talon whose label is mistyped must not be passed over as a title."""
    words = re.findall(r"[^\W_]+", line)
    cards = sum(_card(word) is not None for word in words)
    return bool(line.strip(": ")) and (not cards or cards * 2 < len(words))


def _quoted(word: str) -> str:
    shown = "".join(c if c.isprintable() else "\ufffd" for c in word[:_QUOTED_LENGTH])
    return f"“{shown}{'…' if len(word) > _QUOTED_LENGTH else ''}”"
