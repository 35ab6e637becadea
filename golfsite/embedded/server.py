"""The site's own Redis: on a unix socket, with every write synced to disk before its reply."""

import contextlib
import os
import shutil
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from golfsite import disks, folders
from golfsite.embedded import old_lifetimes
from golfsite.embedded.aof import RESTORE_ADVICE, AppendOnlyFiles
from golfsite.embedded.binary import find_server
from golfsite.embedded.process import start_child, stop_child
from golfsite.embedded.rewrite import guard_log
from golfsite.errors import SetupError

OPTIONS = {
    "port": "0",
    "unixsocketperm": "600",
    "appendonly": "yes",
    "appendfsync": "always",
    # Redis would also cut at a damaged length, and keep no copy. See aof.py.
    "aof-load-truncated": "no",
    # Plain commands load in any version, so the server on PATH may change between starts.
    # Backups are made from them too.
    "aof-use-rdb-preamble": "no",
    "save": "",
    "maxmemory-policy": "noeviction",
}
MAX_LOG_BYTES = 1024 * 1024
ORPHAN_SECONDS = 10
POLL_SECONDS = 0.02


class EmbeddedRedis:
    """Holds the data folder from `lock_folder` to `close`. Redis may restart in between."""

    name = "Redis"

    def __init__(self, data: Path) -> None:
        self.data = data
        self.files = data / "redis"
        self.aof = AppendOnlyFiles(data)
        # Names the version of the site that last served this data. 1.0 and 1.1 wrote none.
        self.version_file = self.files / "site-version"
        self.log = data / "redis.log"
        self.socket = folders.redis_socket(data)
        self.url = folders.redis_url(data)
        # A data folder of its own, in which a restore builds the new files.
        self.restore_folder = data / "restoring"
        self.process: subprocess.Popen[bytes] | None = None
        self._folder_lock: BinaryIO | None = None

    def lock_folder(self) -> None:
        folders.make_writable(self.data, "GOLF_DATA_DIR")
        self._folder_lock = _try_lock(self.data / "serve.lock")
        if self._folder_lock is None:
            raise SetupError(
                f"Another golf serve is using the data folder {self.data}. Stop it, or set "
                "GOLF_DATA_DIR to another folder. For more processes on one site, use --workers."
            )
        shutil.rmtree(self.restore_folder, ignore_errors=True)
        folders.make_writable(self.files, "GOLF_DATA_DIR")
        folders.make_writable(self.socket.parent, "GOLF_DATA_DIR")
        if self.socket.parent != self.data and self.socket.parent.lstat().st_uid != os.getuid():
            raise SetupError(
                f"{self.socket.parent} belongs to another user. Set GOLF_DATA_DIR to a shorter "
                "path, which leaves room for Redis's socket."
            )

    def start(self) -> None:
        """Start Redis without waiting for it to load its data."""
        self.stop()
        options = {**OPTIONS, "dir": str(self.files), "unixsocket": str(self.socket)}
        arguments = [part for name, value in options.items() for part in (f"--{name}", value)]
        server = find_server()
        # Redis inherits this lock, so two of them can never write the same files.
        with self._lock_files() as lock:
            disks.require_room(self.files)
            self.aof.check(server)
            if not self.version_file.exists():
                old_lifetimes.extend(self.aof)
            if self.log.exists() and self.log.stat().st_size > MAX_LOG_BYTES:
                self.log.replace(self.log.with_suffix(".log.1"))
            self.process = start_child([server, *arguments], self.log, [lock.fileno()])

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
            raise SetupError(
                f"Redis did not start. {self.log} ends:\n{last_lines}\n"
                f"If the data is damaged, {RESTORE_ADVICE}"
            )
        with self.client() as client:
            return answers(client)

    def wait_until_ready(self) -> None:
        while not self.is_ready():
            time.sleep(POLL_SECONDS)

    def stop(self) -> None:
        if self.process is not None:
            with (
                contextlib.suppress(redis.RedisError, SetupError, OSError),
                self.client() as client,
            ):
                guard_log(client, self.aof)
                client.shutdown()
            stop_child(self.process)
            self.process = None

    def close(self) -> None:
        self.stop()
        if self._folder_lock is not None:
            if self.socket.parent != self.data:
                with contextlib.suppress(OSError):
                    self.socket.parent.rmdir()
            self._folder_lock.close()
            self._folder_lock = None

    def _lock_files(self) -> BinaryIO:
        deadline = time.monotonic() + ORPHAN_SECONDS
        while (lock := _try_lock(self.data / "redis.lock")) is None:
            if time.monotonic() > deadline:
                raise SetupError(f"An earlier Redis still has {self.files} open. End it first.")
            # The data folder is ours, so this Redis is an orphan of an earlier start.
            with contextlib.suppress(redis.RedisError), self.client() as client:
                client.shutdown()
            time.sleep(POLL_SECONDS)
        return lock


@contextlib.contextmanager
def running(data: Path) -> Iterator[EmbeddedRedis]:
    """The Redis of a data folder that no site is using, with its data loaded."""
    with contextlib.closing(EmbeddedRedis(data)) as server:
        server.lock_folder()
        server.start()
        server.wait_until_ready()
        yield server


def answers(client: redis.Redis) -> bool:
    try:
        client.ping()
    except redis.RedisError:
        return False
    return True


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
