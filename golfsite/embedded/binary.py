"""Find a Redis or a Caddy to run: one on PATH, or else conda-forge's, fetched once."""

import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from golfsite import folders
from golfsite.errors import SetupError

MIN_VERSION = 7
FETCH_SECONDS = 300


@dataclass(frozen=True)
class Program:
    name: str
    # The first is also the name of conda-forge's package.
    commands: tuple[str, ...]
    version_argument: str
    min_version: tuple[int, ...]
    advice: str

    @property
    def oldest(self) -> str:
        return ".".join(map(str, self.min_version))


REDIS = Program(
    "Redis",
    ("redis-server", "valkey-server"),
    "--version",
    (MIN_VERSION,),
    f"Install Redis {MIN_VERSION} or later, or Valkey (`apt install redis-server`, "
    "`brew install redis`), or set REDIS_URL to a server that is already running.",
)
CADDY = Program(
    "Caddy",
    ("caddy",),
    "version",
    (2, 6),
    "Install Caddy 2.6 or later (`brew install caddy`, or `apt install caddy` and then "
    "`systemctl disable --now caddy`).",
)


def find_server(program: Program = REDIS) -> Path:
    for command in program.commands:
        found = shutil.which(command)
        if found and _is_usable(program, Path(found)):
            return Path(found)
    cache = folders.cache_folder()
    prefix = cache / program.name.lower()
    server, finished = prefix / "bin" / program.commands[0], prefix / ".done"
    # Before any write, because a backup must work when the disk is full or read-only.
    if finished.exists() and _is_usable(program, server):
        return server
    with FileLock(folders.make_writable(cache, "GOLF_CACHE_DIR") / f"{prefix.name}.lock"):
        if not (finished.exists() and _is_usable(program, server)):
            _fetch(program, prefix)
            if not _is_usable(program, server):
                raise SetupError(
                    f"conda-forge's {program.name} does not run on this system. {program.advice}"
                )
            finished.touch()
    return server


def _is_usable(program: Program, server: Path) -> bool:
    command = [str(server), program.version_argument]
    try:
        answer = subprocess.run(command, capture_output=True, text=True, check=False)
    except OSError:
        return False
    version = re.search(r"(\d+)\.(\d+)\.", answer.stdout)
    return version is not None and tuple(map(int, version.groups())) >= program.min_version


def _fetch(program: Program, prefix: Path) -> None:
    print(
        f"No {program.name} {program.oldest} or later on PATH: "
        f"fetching conda-forge's, once, into {prefix}",
        file=sys.stderr,
        flush=True,
    )
    shutil.rmtree(prefix, ignore_errors=True)
    # In a process of its own, so that the installer's threads and memory do not stay with us.
    command = [sys.executable, "-P", str(Path(__file__).with_name("fetch.py")), str(prefix)]
    command.append(f"{program.commands[0]}>={program.oldest}")
    try:
        result = subprocess.run(
            command, capture_output=True, text=True, timeout=FETCH_SECONDS, check=False
        )
    except subprocess.TimeoutExpired:
        raise SetupError(f"Fetching {program.name} took too long. {program.advice}") from None
    if result.returncode != 0:
        reason = result.stderr.strip()[-300:]
        raise SetupError(f"Could not fetch {program.name} ({reason}). {program.advice}")
