"""Where ``solve`` and ``coach`` get their positions: numbered deals, a file or standard input."""

import json
import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from django.core.management.base import CommandError

from game.engine.deals import numbered_deck, parse_deal_number
from game.engine.errors import MalformedError
from game.engine.position import Position
from game.engine.rules import Rules
from game.management.boardtext import BoardTextError, read_board

MAX_BYTES: Final = 64 * 1024

_STANDARD_INPUT: Final = "-"
# "100 200" and "189,016,095" could each be one deal or several. "100,200" is always a list.
_ONE_DEAL_OR_SEVERAL: Final = re.compile(r"[0-9] [0-9]{3}\b|\b[1-9][0-9]{0,2},0[0-9]{2}\b")


@dataclass(frozen=True, slots=True)
class Inputs:
    count: int
    # Each with its deal number, if it has one. Dealt one at a time: a range may be vast.
    positions: Iterable[tuple[str | None, Position]]


def from_deals(text: str, rules: Rules) -> Inputs:
    """From a list such as ``1-200,906``."""
    if unclear := _ONE_DEAL_OR_SEVERAL.search(text):
        raise CommandError(
            f"--deals: {unclear[0]!r} could be one number or two. "
            "Write each number as plain digits, with commas between deals, such as 1-200,906."
        )
    ranges = [_range(part.strip()) for part in text.split(",")]
    return Inputs(
        sum(numbers.stop - numbers.start for numbers in ranges),
        (
            (str(number), Position.dealt(numbered_deck(number), rules))
            for numbers in ranges
            for number in numbers
        ),
    )


def from_file(name: str, rules: Rules) -> Inputs:
    source = "standard input" if name == _STANDARD_INPUT else name
    try:
        return Inputs(1, [(None, read_board(decode(_first_bytes(name)), rules))])
    except BoardTextError as error:
        raise CommandError(f"{source}: {error}") from None
    except OSError as error:
        is_missing = isinstance(error, FileNotFoundError)
        meant_a_deal = is_missing and re.fullmatch(r"(ms)?[0-9,-]+", name)
        hint = f" For numbered deals, use --deals {name}." if meant_a_deal else ""
        raise CommandError(f"Cannot read {source}: {error.strerror}.{hint}") from None


def decode(data: bytes) -> str:
    """Bytes that are not Unicode may stand in a title. Among the cards, the reader reports them."""
    if len(data) > MAX_BYTES:
        raise BoardTextError(f"This is over {MAX_BYTES // 1024} KB, far too long for a board.")
    return data.decode(json.detect_encoding(data), errors="replace")


def _range(text: str) -> range:
    first, *rest = (end.strip() for end in re.split("[-–]", text, maxsplit=1))
    try:
        numbers = range(parse_deal_number(first), parse_deal_number(rest[0] if rest else first) + 1)
    except MalformedError:
        raise CommandError(
            f"--deals takes numbers and ranges, such as 1-200,906, not {text[:50]!r}. "
            "A number is from 1 up, of at most 20 digits, or from ms1 to ms31999."
        ) from None
    if not numbers:
        raise CommandError(f"--deals: {first}-{rest[0]} runs backwards. Write {rest[0]}-{first}.")
    return numbers


def _first_bytes(name: str) -> bytes:
    """One byte more than a board may have, so that endless input is refused at once."""
    if name != _STANDARD_INPUT:
        with Path(name).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    return sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b""
