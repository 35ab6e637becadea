"""Find where the whole commands of a Redis append-only file end, and why they end there."""

import mmap
import os
import re
from dataclasses import dataclass
from typing import BinaryIO

_ARRAY = re.compile(rb"\*([1-9]\d{0,18})\r\n")
_STRING = re.compile(rb"\$(\d{1,19})\r\n")
_COMMENT = re.compile(rb"#[^\n]*\n")
_PART_OF_A_HEADER = re.compile(rb"([*$]\d*\r?)?")
_NEXT_HEADER = re.compile(rb"\r\n[*$]\d+\r\n")
_BLOCK = 65536


@dataclass(frozen=True)
class Scan:
    size: int
    # The offset after the last whole command or transaction.
    intact: int
    # False when the rest is only a write that a crash cut short, which no player saw confirmed.
    is_damaged: bool


class _UnreadableError(Exception):
    def __init__(self, *, is_damaged: bool) -> None:
        self.is_damaged = is_damaged


def scan(file: BinaryIO) -> Scan:
    size = os.fstat(file.fileno()).st_size
    if size == 0:
        return Scan(0, 0, is_damaged=False)
    with mmap.mmap(file.fileno(), size, access=mmap.ACCESS_READ) as data:
        end = _end_of_written_bytes(data)
        offset = intact = 0
        in_transaction = False
        try:
            while offset < end:
                name, offset = _read_command(data, offset, end)
                in_transaction = name == b"MULTI" or (in_transaction and name != b"EXEC")
                if not in_transaction:
                    intact = offset
        except _UnreadableError as error:
            return Scan(size, intact, error.is_damaged)
    return Scan(size, intact, is_damaged=False)


def _end_of_written_bytes(data: mmap.mmap) -> int:
    """After a power cut, blocks that were allocated but never written read as zeros."""
    for start in reversed(range(0, len(data), _BLOCK)):
        if written := data[start : start + _BLOCK].rstrip(b"\0"):
            return start + len(written)
    return 0


def _read_command(data: mmap.mmap, offset: int, end: int) -> tuple[bytes, int]:
    """The command's name, and the offset after the command."""
    if comment := _COMMENT.match(data, offset, end):
        return b"", comment.end()
    count, offset = _read_header(_ARRAY, data, offset, end)
    name = b""
    for _ in range(count):
        length, start = _read_header(_STRING, data, offset, end)
        offset = start + length + 2
        if offset > end:
            # Redis takes this for a short write. If more commands follow, the length is wrong.
            raise _UnreadableError(is_damaged=_NEXT_HEADER.search(data, start, end) is not None)
        if data[offset - 2 : offset] != b"\r\n":
            raise _UnreadableError(is_damaged=True)
        name = name or data[start : offset - 2].upper()
    return name, offset


def _read_header(
    pattern: re.Pattern[bytes], data: mmap.mmap, offset: int, end: int
) -> tuple[int, int]:
    if header := pattern.match(data, offset, end):
        return int(header[1]), header.end()
    raise _UnreadableError(is_damaged=not _PART_OF_A_HEADER.fullmatch(data, offset, end))
