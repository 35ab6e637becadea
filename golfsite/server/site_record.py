"""What `golf serve` leaves in the data folder, for `golf status` to read."""

import logging
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import msgspec

from golfsite import folders
from golfsite.errors import SetupError

logger = logging.getLogger("golfsite.serve")

RECORD_FILE = "site.json"
# Every running site holds a shared lock on this file, which kill -9 cannot leave stale.
LOCK_FILE = "site.lock"


class SiteRecord(msgspec.Struct, kw_only=True):
    format: int = 1
    version: str
    code_fingerprint: str
    started_ms: int
    addresses: list[str]
    # The workers' own address, which is not the players' when there is a proxy.
    local_url: str
    backup_folder: str
    makes_backups: bool
    certificate_file: str | None = None
    https_problem: str | None = None


class Recorder:
    """A failure to write is only logged: with REDIS_URL, the site needs no data folder."""

    def __init__(self, data: Path) -> None:
        self._data = data
        self._lock: BinaryIO | None = None

    def write(self, record: SiteRecord) -> None:
        import fcntl

        try:
            folders.write_private(self._data / RECORD_FILE, msgspec.json.encode(record).decode())
            self._lock = self._lock or (self._data / LOCK_FILE).open("ab")
            fcntl.flock(self._lock, fcntl.LOCK_SH)
        except (SetupError, OSError) as error:
            logger.warning("`golf status` cannot follow this site: %s", error)

    def close(self) -> None:
        if self._lock:
            self._lock.close()


def read(data: Path) -> SiteRecord | None:
    """Of the site that is running, or that ran last."""
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode((data / RECORD_FILE).read_bytes(), type=SiteRecord)
    return None


def is_running(data: Path) -> bool:
    import fcntl

    try:
        with (data / LOCK_FILE).open("rb") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False
