"""Where ``solve`` and ``coach`` get their boards: numbered deals, a file or standard input."""

import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from game.engine.boardtext import MAX_BYTES, read_board
from game.engine.deals import numbered_deck, parse_deal_number
from game.engine.errors import MalformedError
from game.engine.position import Position
from game.engine.rules import Rules

STANDARD_INPUT: Final = "-"


@dataclass(frozen=True, slots=True)
class Boards:
    count: int
    # Each with its deal number, if it has one. Dealt one at a time: a range may be vast.
    positions: Iterable[tuple[str | None, Position]]


def numbered_boards(text: str, rules: Rules) -> Boards:
    """From a list such as ``1-200,906``."""
    ranges = [_range(part.strip()) for part in text.split(",")]
    return Boards(
        sum(numbers.stop - numbers.start for numbers in ranges),
        (
            (str(number), Position.dealt(numbered_deck(number), rules))
            for numbers in ranges
            for number in numbers
        ),
    )


def written_board(name: str, rules: Rules) -> Boards:
    source = "standard input" if name == STANDARD_INPUT else name
    try:
        return Boards(1, [(None, read_board(_start_of(name), rules))])
    except MalformedError as error:
        raise MalformedError(f"{source}: {error}") from None
    except OSError as error:
        meant_a_deal = isinstance(error, FileNotFoundError) and re.fullmatch(r"[0-9,-]+", name)
        hint = f" For numbered deals, use --deals {name}." if meant_a_deal else ""
        raise MalformedError(f"Cannot read {source}: {error.strerror}.{hint}") from None


def _range(text: str) -> range:
    first, *rest = re.split(r"\s*[-–]\s*", text, maxsplit=1)
    try:
        numbers = range(parse_deal_number(first), parse_deal_number(rest[0] if rest else first) + 1)
    except MalformedError as error:
        raise MalformedError(
            f"--deals takes numbers and ranges, such as 1-200,906, not {text[:50]!r}. {error}"
        ) from None
    if not numbers:
        raise MalformedError(f"--deals: {text} runs backwards. Write {rest[0]}-{first}.")
    return numbers


def _start_of(name: str) -> bytes:
    """One byte more than a board may have, so that endless input is refused at once."""
    if name != STANDARD_INPUT:
        with Path(name).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    return sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b""
