"""A small real disk, in a mount namespace that only one test's processes can see."""

import subprocess
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import pytest


@dataclass
class Disk:
    # Where commands that start with `prefix` find it.
    path: Path
    prefix: list[str]
    # Where the test's own process finds it.
    seen_from_outside: Path

    def fill(self):
        with suppress(OSError), (self.seen_from_outside / "filler").open("wb", 0) as file:
            while True:
                file.write(bytes(4096))

    def make_room(self):
        (self.seen_from_outside / "filler").unlink()

    def make_read_only(self):
        subprocess.run([*self.prefix, "mount", "-o", "remount,ro", self.path], check=True)


@contextmanager
def small_disk(path):
    path.mkdir()
    script = 'mount -t tmpfs -o size=4m tmpfs "$0" && echo mounted && exec cat'
    command = ["sh", "-c", 'exec unshare -rm sh -c "$0" "$1"', script, path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            pytest.skip("needs Linux with user namespaces")
        prefix = ["nsenter", "-t", str(holder.pid), "-U", "-m", "--preserve-credentials"]
        yield Disk(path, prefix, Path(f"/proc/{holder.pid}/root{path}"))
