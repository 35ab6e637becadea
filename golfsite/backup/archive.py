"""The backup file: gzip over a header and then one record a key, each a sized MessagePack value.

Values are stored by type rather than as Redis's own dump, which only the same or a later version
of the same product can load.
"""

import gzip
import os
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal

import msgspec

from golfsite.errors import SetupError

FORMAT = 1
MAGIC = b"golf-solitaire backup\n"

Kind = Literal["string", "list", "set", "hash", "zset"]


class Header(msgspec.Struct):
    format: int
    # None when the key came from GOLF_SECRET_KEY, which is the host's to keep.
    secret_key: str | None = None


class Record(msgspec.Struct, array_like=True):
    key: bytes
    kind: Kind
    # What follows the key in the command that would recreate it.
    items: list[bytes]
    expires_at_ms: int | None


def write(path: Path, header: Header, records: Iterable[Record]) -> int:
    """Write the whole file, readable by its owner alone, or nothing. Returns the key count."""
    count = 0
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(handle, "wb") as draft:
            with gzip.GzipFile(fileobj=draft, mode="wb", compresslevel=6) as file:
                file.write(MAGIC + _framed(header))
                for record in records:
                    file.write(_framed(record))
                    count += 1
            draft.flush()
            os.fsync(draft.fileno())
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)
    return count


def verify(path: Path) -> Header:
    """Read the file to its end, where gzip keeps a checksum."""
    try:
        header = msgspec.msgpack.decode(next(_frames(path)), type=Header)
        if header.format != FORMAT:
            raise SetupError(f"{path} was made by a later version of the site. Upgrade first.")
        for _ in records(path):
            pass
    except (gzip.BadGzipFile, zlib.error, EOFError, StopIteration, msgspec.DecodeError):
        raise SetupError(f"{path} is damaged, or is not a backup. Nothing was changed.") from None
    return header


def records(path: Path) -> Iterator[Record]:
    frames = _frames(path)
    next(frames)
    return map(msgspec.msgpack.Decoder(Record).decode, frames)


def _framed(value: Header | Record) -> bytes:
    data = msgspec.msgpack.encode(value)
    return len(data).to_bytes(4) + data


def _frames(path: Path) -> Iterator[bytes]:
    with gzip.open(path) as file:
        if file.read(len(MAGIC)) != MAGIC:
            raise gzip.BadGzipFile
        while size := file.read(4):
            yield file.read(int.from_bytes(size))
