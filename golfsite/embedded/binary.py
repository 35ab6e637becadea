"""Find a Redis server to run: one on PATH, or else conda-forge's, fetched once."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock

from golfsite import folders
from golfsite.errors import SetupError

MIN_VERSION = 7
FETCH_SECONDS = 300
ADVICE = (
    f"Install Redis {MIN_VERSION} or later, or Valkey (`apt install redis-server`, "
    "`brew install redis`), or set REDIS_URL to a server that is already running."
)


def find_server() -> Path:
    for name in ("redis-server", "valkey-server"):
        found = shutil.which(name)
        if found and _is_usable(Path(found)):
            return Path(found)
    cache = folders.cache_folder()
    prefix = cache / "redis"
    server, finished = prefix / "bin" / "redis-server", prefix / ".done"
    # Before any write, because a backup must work when the disk is full or read-only.
    if finished.exists() and _is_usable(server):
        return server
    with FileLock(folders.make_writable(cache, "GOLF_CACHE_DIR") / "redis.lock"):
        if not (finished.exists() and _is_usable(server)):
            _fetch(prefix)
            if not _is_usable(server):
                raise SetupError(f"conda-forge's Redis does not run on this system. {ADVICE}")
            finished.touch()
    return server


def _is_usable(server: Path) -> bool:
    try:
        answer = subprocess.run([server, "--version"], capture_output=True, text=True, check=False)
    except OSError:
        return False
    version = re.search(r"v=(\d+)\.", answer.stdout)
    return version is not None and int(version[1]) >= MIN_VERSION


def _fetch(prefix: Path) -> None:
    print(
        f"No Redis {MIN_VERSION} or later on PATH: fetching conda-forge's, once, into {prefix}",
        file=sys.stderr,
        flush=True,
    )
    shutil.rmtree(prefix, ignore_errors=True)
    # In a process of its own, so that the installer's threads and memory do not stay with us.
    command = [sys.executable, "-P", str(Path(__file__).with_name("fetch.py")), str(prefix)]
    command.append(f"redis-server>={MIN_VERSION}")
    try:
        result = subprocess.run(
            command, capture_output=True, text=True, timeout=FETCH_SECONDS, check=False
        )
    except subprocess.TimeoutExpired:
        raise SetupError(f"Fetching Redis took too long. {ADVICE}") from None
    if result.returncode != 0:
        raise SetupError(f"Could not fetch Redis ({result.stderr.strip()[-300:]}). {ADVICE}")
