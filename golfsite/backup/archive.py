"""The backup file: gzip over a header and then one record a key, each a sized MessagePack value.

Values are stored by type rather than as Redis's own dump, which only the same or a later version
of the same product can load.
"""

import gzip
import os
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Literal

import msgspec

from golfsite import disks
from golfsite.errors import SetupError

FORMAT = 1
MAGIC = b"golf-solitaire backup\n"

Kind = Literal["string", "list", "set", "hash", "zset"]


class DamagedError(SetupError):
    pass


class Header(msgspec.Struct):
    """Releases 1.0 and 1.1 wrote the first two fields only, and ignore the others."""

    format: int
    # None when the key came from GOLF_SECRET_KEY, which is the host's to keep.
    secret_key: str | None = None
    key_fingerprint: str | None = None
    # If it is absent, `read_header` takes it from gzip's own header.
    made_ms: int = -1
    # Counts up within a folder, so that the order of backups does not depend on the clock.
    sequence: int = 0
    site_id: str | None = None
    is_empty: bool = False


class Record(msgspec.Struct, array_like=True):
    key: bytes
    kind: Kind
    # What follows the key in the command that would recreate it.
    items: list[bytes]
    expires_at_ms: int | None


def write(path: Path, header: Header, records: Iterable[Record]) -> int:
    """Write the whole file, for its owner alone, and read it back. Returns the key count."""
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
        if verify(Path(name)) != count:
            raise SetupError(f"{path} did not read back as it was written.")
        Path(name).replace(path)
        disks.sync_folder(path.parent)
    finally:
        Path(name).unlink(missing_ok=True)
    return count


def read_header(path: Path) -> Header:
    with _reading(path):
        header = msgspec.msgpack.decode(next(_frames(path), b""), type=Header)
    if header.format != FORMAT:
        raise SetupError(f"{path} was made by a later version of the site. Upgrade first.")
    if header.made_ms < 0:
        with gzip.GzipFile(path) as file:
            file.peek(1)
            header.made_ms = (file.mtime or 0) * 1000
    return header


def verify(path: Path) -> int:
    """Read the file to its end, where gzip keeps a checksum. Returns the key count."""
    return sum(1 for _ in records(path))


def records(path: Path) -> Iterator[Record]:
    with _reading(path):
        yield from map(msgspec.msgpack.Decoder(Record).decode, islice(_frames(path), 1, None))


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (gzip.BadGzipFile, zlib.error, EOFError, msgspec.DecodeError):
        raise DamagedError(f"{path} is damaged, or is not a backup. Nothing was changed.") from None


def _framed(value: Header | Record) -> bytes:
    data = msgspec.msgpack.encode(value)
    return len(data).to_bytes(4) + data


def _frames(path: Path) -> Iterator[bytes]:
    with gzip.open(path) as file:
        if file.read(len(MAGIC)) != MAGIC:
            raise gzip.BadGzipFile
        while size := file.read(4):
            yield file.read(int.from_bytes(size))
