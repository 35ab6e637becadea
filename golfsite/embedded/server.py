"""The site's own Redis: on a unix socket, with every write synced to disk before its reply."""

import contextlib
import logging
import os
import subprocess
import time
from pathlib import Path
from typing import BinaryIO

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from golfsite import folders
from golfsite.embedded.binary import find_server
from golfsite.embedded.process import start_tethered, stop_tethered
from golfsite.errors import SetupError

logger = logging.getLogger("golfsite.redis")

OPTIONS = {
    "port": "0",
    "unixsocketperm": "600",
    "appendonly": "yes",
    "appendfsync": "always",
    "aof-load-truncated": "yes",
    # Plain commands load in any version, so the server on PATH may change between starts.
    "aof-use-rdb-preamble": "no",
    "save": "",
    # A backup that finds the disk full must not stop play.
    "stop-writes-on-bgsave-error": "no",
    "maxmemory-policy": "noeviction",
}
MAX_LOG_BYTES = 1024 * 1024
ORPHAN_SECONDS = 10


class FolderInUseError(SetupError):
    pass


class EmbeddedRedis:
    """Holds the data folder from `claim` to `close`. Redis may be started many times between."""

    def __init__(self, data: Path) -> None:
        self.data = data
        self.files = data / "redis"
        self.log = data / "redis.log"
        self.socket = folders.redis_socket(data)
        self.process: subprocess.Popen[bytes] | None = None
        self._claim: BinaryIO | None = None

    def claim(self) -> None:
        folders.make_writable(self.data, "GOLF_DATA_DIR")
        self._claim = _try_lock(self.data / "serve.lock")
        if self._claim is None:
            raise FolderInUseError(
                f"Another golf serve is using the data folder {self.data}. Stop it, or set "
                "GOLF_DATA_DIR to another folder. For more processes on one site, use --workers."
            )
        self.files.mkdir(mode=0o700, exist_ok=True)
        folders.make_writable(self.socket.parent, "GOLF_DATA_DIR")
        if self.socket.parent != self.data and self.socket.parent.lstat().st_uid != os.getuid():
            raise SetupError(
                f"{self.socket.parent} belongs to another user. Set GOLF_DATA_DIR to a shorter "
                "path, which leaves room for Redis's socket."
            )

    def start(self, **overrides: str) -> None:
        """Start Redis without waiting for it to load its data."""
        self.stop()
        options = {**OPTIONS, "dir": str(self.files), "unixsocket": str(self.socket), **overrides}
        arguments = [part for name, value in options.items() for part in (f"--{name}", value)]
        server = find_server()
        # Redis inherits this lock, so two of them can never write the same files.
        with self._lock_files() as lock:
            self._trim_unwritten_tail()
            if self.log.exists() and self.log.stat().st_size > MAX_LOG_BYTES:
                self.log.replace(self.log.with_suffix(".log.1"))
            self.process = start_tethered([server, *arguments], self.log, [lock.fileno()])

    def client(self) -> redis.Redis:
        return redis.Redis(
            unix_socket_path=str(self.socket), socket_timeout=5, retry=Retry(NoBackoff(), 0)
        )

    def is_running(self) -> bool:
        return self.process is not None and self.process.poll() is None

    def is_ready(self) -> bool:
        """Whether Redis has loaded its data. Raises if it gave up."""
        if not self.is_running():
            last_lines = "\n".join(self.log.read_text(errors="replace").splitlines()[-4:])
            raise SetupError(f"Redis did not start. {self.log} ends:\n{last_lines}")
        try:
            with self.client() as client:
                return bool(client.ping())
        except redis.RedisError:
            return False

    def stop(self) -> None:
        if self.process is not None:
            stop_tethered(self.process)
            self.process = None

    def close(self) -> None:
        self.stop()
        if self._claim is not None:
            if self.socket.parent != self.data:
                with contextlib.suppress(OSError):
                    self.socket.parent.rmdir()
            self._claim.close()
            self._claim = None

    def _lock_files(self) -> BinaryIO:
        deadline = time.monotonic() + ORPHAN_SECONDS
        while (lock := _try_lock(self.data / "redis.lock")) is None:
            if time.monotonic() > deadline:
                raise SetupError(f"An earlier Redis still has {self.files} open. End it first.")
            # The data folder is ours, so this Redis has lost both its site and its tether.
            with contextlib.suppress(redis.RedisError), self.client() as client:
                client.shutdown()
            time.sleep(0.05)
        return lock

    def _trim_unwritten_tail(self) -> None:
        """A power cut can leave zeros at the log's end. Redis mends a short log, but not that."""
        for path in self.files.glob("appendonlydir/*.incr.aof"):
            with path.open("r+b") as file:
                size = end = file.seek(0, os.SEEK_END)
                while end > 0:
                    start = file.seek(max(0, end - 65536))
                    end = start + len(file.read(end - start).rstrip(b"\0"))
                    if end > start:
                        break
                if end < size:
                    logger.warning(
                        "Dropping %d unwritten bytes from the end of %s", size - end, path
                    )
                    file.truncate(end)


def _try_lock(path: Path) -> BinaryIO | None:
    """Lock a file for as long as any process has it open, which kill -9 cannot leave stale."""
    import fcntl

    file = path.open("ab")
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        file.close()
        return None
    return file
