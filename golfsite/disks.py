"""Tell the host which disk takes no more writes."""

import errno
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from golfsite.errors import SetupError

# Enough for some hundreds of moves, so that Redis is not started only to fail again.
MIN_FREE_BYTES = 128 * 1024
FULL = (errno.ENOSPC, errno.EDQUOT)


def require_room(folder: Path) -> None:
    """Try a real write, which also meets quotas, a lack of inodes and a read-only disk."""
    try:
        with tempfile.TemporaryFile(dir=folder) as probe:
            probe.write(os.urandom(MIN_FREE_BYTES))
            probe.flush()
    except OSError as error:
        raise SetupError(describe_failed_write(folder, error)) from None


@contextmanager
def naming_failures(path: Path) -> Iterator[None]:
    """Turn an OSError into a SetupError that names its file, or else `path`."""
    try:
        yield
    except OSError as error:
        raise SetupError(f"Cannot use {error.filename or path}: {error.strerror}.") from None


def sync_folder(folder: Path) -> None:
    """Make a rename in this folder outlast a power cut."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def describe_failed_write(path: Path, error: OSError) -> str:
    problem = f"Cannot write in {path} ({error.strerror})."
    if error.errno not in FULL:
        return problem
    path = path.resolve()
    mount = next(folder for folder in (path, *path.parents) if os.path.ismount(folder))
    size = shutil.disk_usage(mount).total / 1e6
    return f"{problem} The disk at {mount} ({size:,.0f} MB) is full: make room on it."
