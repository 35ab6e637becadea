"""The real `golf serve`, in a subprocess on a free loopback port."""

import contextlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

import psutil

from golfsite import folders
from tests.support.waiting import free_port, wait_until

ROOT = Path(__file__).resolve().parents[2]
GOLF = (sys.executable, str(ROOT / "manage.py"))
SECRET_KEY = "a-key-for-tests-only-0123456789-abcdefghijklmnopqrstuvwxyz"
DAILY_SEED = "a-seed-for-tests"
SHARED_SITE_START = datetime(2030, 6, 12, 12, tzinfo=UTC)


def clean_environment(**variables: str) -> dict[str, str]:
    """This process's environment without the site's settings, plus `variables`."""
    ours = ("GOLF_", "PYTHONDONTWRITEBYTECODE", "REDIS_URL", "DJANGO_SETTINGS_MODULE")
    kept = {n: v for n, v in os.environ.items() if not n.startswith(ours) or n == "GOLF_CACHE_DIR"}
    return kept | variables


def is_alive(process: psutil.Process) -> bool:
    try:
        # A process is a zombie once its main thread ends, but its other threads hold its sockets.
        has_threads = process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1
        return process.is_running() and has_threads
    except psutil.NoSuchProcess:
        return False


class Site:
    """`with Site(workers=2) as site:` starts it, and afterwards removes all it made.

    Rate limits, backups and the checks of Redis are off. The secret key and daily seed are fixed,
    so two sites given one `redis_url` act as two machines. `env` overrides any of that; an empty
    value unsets.
    With `clock=True`, `set_time` moves the game's clock (but not Redis's, which expires keys).
    Unless `work_ahead` is set, the solver starts and deals are found only when someone asks.
    """

    def __init__(
        self,
        *,
        workers: int = 1,
        env: Mapping[str, str] | None = None,
        data_dir: Path | None = None,
        redis_url: str | None = None,
        clock: bool = False,
        work_ahead: bool = False,
        host: str = "127.0.0.1",
        golf: Sequence[str] = GOLF,
    ) -> None:
        self._scratch = Path(tempfile.mkdtemp(prefix="golf-site-"))
        self.golf, self._options = golf, ["--host", host, "--workers", str(workers)]
        self._log = self._scratch / "log"
        self._log.touch()
        self.data_dir = data_dir or self._scratch / "data"
        self.redis_url = redis_url or folders.redis_url(self.data_dir)
        self.env = clean_environment(
            GOLF_DATA_DIR=str(self.data_dir),
            GOLF_SECRET_KEY=SECRET_KEY,
            GOLF_DAILY_SEED=DAILY_SEED,
            GOLF_RATE_LIMITS="off",
            GOLF_BACKUP_DIR="off",
            GOLF_REDIS_CHECKS="off",
            REDIS_URL=redis_url or "",
            TEST_SEED_FILE=str(self._scratch / "seed"),
        )
        self.reseed("a site of a test's own")
        if golf == GOLF:
            self.env["DJANGO_SETTINGS_MODULE"] = "tests.support.site_settings"
        if work_ahead:
            self.env["TEST_WORK_AHEAD"] = "1"
        if clock:
            self.env["TEST_CLOCK_FILE"] = str(self._scratch / "clock")
            self._set_offset(0)
        self.env |= env or {}
        self.port = free_port()
        self.process: subprocess.Popen[bytes] | None = None

    @property
    def url(self) -> str:
        """With no slash at the end, so it is also the site's Origin."""
        return f"http://127.0.0.1:{self.port}"

    @property
    def socket_url(self) -> str:
        return f"ws://127.0.0.1:{self.port}/ws/play/"

    @property
    def log(self) -> str:
        """Everything printed so far, over all starts."""
        return self._log.read_text(errors="replace")

    def command(self) -> list[str]:
        return [*self.golf, "serve", *self._options, "--port", str(self.port)]

    def start(self) -> Self:
        """Start, always on the same port, and wait until it serves."""
        earlier = len(self.log)
        with self._log.open("ab") as output:
            process = self.process = subprocess.Popen(
                self.command(),
                env=self.env,
                cwd=self._scratch,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )

        def announced_port() -> int:
            if process.poll() is not None:
                raise RuntimeError(f"golf serve ended:\n{self.log[earlier:]}")
            found = re.search(r"is at http://\S+:(\d+)/", self.log[earlier:])
            return int(found[1]) if found else 0

        self.port = wait_until(announced_port, "golf serve to start", timeout=180)
        return self

    def stop(self) -> int | None:
        """SIGTERM. Returns the exit status."""
        if self.process is None:
            return None
        self.process.terminate()
        status = self.process.wait(60)
        self.process = None
        return status

    def kill(self) -> None:
        """kill -9 of the server and all its processes, its own Redis among them."""
        if self.process is None:
            return
        family = self.processes()
        for member in family:
            with contextlib.suppress(psutil.NoSuchProcess):
                member.kill()
        self.process.wait()
        self.process = None
        wait_until(lambda: not any(map(is_alive, family)), "the killed processes to go")

    def processes(self) -> list[psutil.Process]:
        """The supervisor, then everything below it."""
        if self.process is None or self.process.poll() is not None:
            return []
        supervisor = psutil.Process(self.process.pid)
        return [supervisor, *supervisor.children(recursive=True)]

    def workers(self) -> list[psutil.Process]:
        return self._children(r"golfsite\.server\.worker")

    def redis_process(self) -> psutil.Process | None:
        return next(iter(self._children(r"^\S*(redis|valkey)-server")), None)

    def _children(self, pattern: str) -> list[psutil.Process]:
        found = []
        for child in psutil.Process(self.process.pid).children() if self.process else []:
            with contextlib.suppress(psutil.NoSuchProcess):
                if re.search(pattern, " ".join(child.cmdline())):
                    found.append(child)
        return found

    def set_time(self, moment: datetime) -> None:
        """Make it `moment` now. The clock runs on from there."""
        if "TEST_CLOCK_FILE" not in self.env or moment.tzinfo is None:
            raise ValueError("set_time needs Site(clock=True) and a datetime with a time zone")
        self._set_offset(round((moment.timestamp() - time.time()) * 1000))

    def _set_offset(self, milliseconds: int) -> None:
        self._write("clock", str(milliseconds))

    def reseed(self, seed: str) -> None:
        """From now on, shuffle as any site that is given this seed does."""
        self._write("seed", seed)

    def _write(self, name: str, text: str) -> None:
        """The site may read the file at any moment, so it is replaced whole."""
        draft = self._scratch / f"{name}.new"
        draft.write_text(text)
        draft.replace(self._scratch / name)

    def close(self) -> None:
        self.kill()
        shutil.rmtree(self._scratch, ignore_errors=True)

    def __enter__(self) -> Self:
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, error_type: object, *_: object) -> None:
        if error_type:
            print(self.log[-8000:], file=sys.stderr)
        self.close()
