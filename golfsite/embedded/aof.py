"""The private Redis's log: its append-only files (AOF), checked so that no start drops data.

A manifest lists one base file, then the incremental files that hold the writes made since.
"""

import logging
import os
import re
import subprocess
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from golfsite.errors import SetupError

logger = logging.getLogger("golfsite.redis")

RESTORE_ADVICE = "`golf restore --newest` sets this data aside and restores the last backup."

_FILE_NAME = re.compile(r"appendonly\.aof\.(?P<number>\d+)\.(?P<kind>base|incr)\.(aof|rdb)")
_MANIFEST_LINE = re.compile(r"^file (\S+) seq \d+ type ([bih])\b", re.MULTILINE)
_COMMAND_NAME = re.compile(rb"(?:^|\r\n)\*\d+\r\n\$\d+\r\n(\w+)(?=\r\n)")


class AppendOnlyFiles:
    def __init__(self, data: Path) -> None:
        self.data = data
        self.folder = data / "redis" / "appendonlydir"
        self.manifest = self.folder / "appendonly.aof.manifest"
        # How long each file was when Redis last said that all of it was on disk.
        self.sizes_file = data / "redis-sizes.json"

    def listed(self, kinds: str = "bi") -> list[Path]:
        """The files that Redis would load, in order. Kind h is one that it is about to delete."""
        text = self.manifest.read_text(errors="replace") if self.manifest.exists() else ""
        return [self.folder / name for name, kind in _MANIFEST_LINE.findall(text) if kind in kinds]

    def present_sizes(self) -> dict[str, int]:
        paths = self.folder.iterdir() if self.folder.is_dir() else []
        return {path.name: path.stat().st_size for path in paths if _FILE_NAME.fullmatch(path.name)}

    def record_sizes(self, sizes: dict[str, int]) -> None:
        if sizes != self._recorded_sizes():
            draft = self.sizes_file.with_suffix(".new")
            draft.write_bytes(msgspec.json.encode(sizes))
            draft.replace(self.sizes_file)

    def check(self, server: Path) -> None:
        """Raise if Redis would start without some of the data, as it does with no complaint."""
        self._check_manifest()
        self._check_sizes()
        for last in self.listed()[-1:]:
            if (intact := _intact_bytes(server, last)) < last.stat().st_size:
                self._cut_unfinished_write(last, intact)

    def append(self, *command: str) -> None:
        """Have Redis run a command at the end of loading. It must not be running."""
        words = "".join(f"${len(word.encode())}\r\n{word}\r\n" for word in command)
        with self.listed()[-1].open("ab") as file:
            file.write(f"*{len(command)}\r\n{words}".encode())
            file.flush()
            os.fsync(file.fileno())

    def remove_leftovers(self) -> None:
        """Delete stray copies of old data: cut writes, killed rewrites, and 1.0's snapshot."""
        for pattern in ("redis-cut-*.aof", "redis/temp-*", "redis/dump.rdb"):
            for path in self.data.glob(pattern):
                path.unlink(missing_ok=True)

    def _recorded_sizes(self) -> dict[str, int]:
        try:
            return msgspec.json.decode(self.sizes_file.read_bytes(), type=dict[str, int])
        except (FileNotFoundError, msgspec.DecodeError):
            return {}

    def _check_manifest(self) -> None:
        listed, sizes = [path.name for path in self.listed()], self.present_sizes()
        if missing := [name for name in listed if name not in sizes]:
            raise SetupError(
                f"{self.folder} lacks {', '.join(missing)}, which its manifest lists. "
                f"Nothing was changed. {RESTORE_ADVICE}"
            )
        # A crash during a rewrite leaves a second base file, which holds nothing new.
        has_base = any(".base." in name for name in listed)
        listed += [path.name for path in self.listed("h")]
        ignored = {
            name: size
            for name, size in sizes.items()
            if size and name not in listed and not (has_base and ".base." in name)
        }
        if ignored:
            raise SetupError(
                f"{self.manifest} is missing or incomplete, so Redis would ignore "
                f"{sum(ignored.values()):,} bytes in {', '.join(sorted(ignored))}. "
                f"Nothing was changed. {RESTORE_ADVICE}{_manifest_advice(list(sizes))}"
            )

    def _check_sizes(self) -> None:
        recorded, sizes = self._recorded_sizes(), self.present_sizes()
        if recorded and not sizes:
            raise SetupError(
                f"The games that were in {self.folder} are gone. Put that folder back, or run "
                f"`golf restore --newest`. To start with no games, delete {self.sizes_file}."
            )
        # Files only grow, until a rewrite replaces them under new names.
        for name, size in sizes.items():
            if size < recorded.get(name, 0):
                raise SetupError(
                    f"{self.folder / name} is {recorded[name] - size:,} bytes shorter than Redis "
                    f"left it, so games are missing. Nothing was changed. {RESTORE_ADVICE} "
                    f"To start with what is left, delete {self.sizes_file}."
                )

    def _cut_unfinished_write(self, path: Path, intact: int) -> None:
        with path.open("r+b") as file:
            file.seek(intact)
            rest = file.read()
            if intact < self._recorded_sizes().get(path.name, 0) or not _is_one_write(rest):
                raise SetupError(
                    f"{path} is damaged after byte {intact:,}, and was left as it is. "
                    f"{RESTORE_ADVICE} Or copy {self.folder}, delete {self.sizes_file} and run "
                    f"`redis-check-aof --fix {self.manifest}`, which drops the last "
                    f"{len(rest):,} of its {intact + len(rest):,} bytes."
                )
            kept = self.data / f"redis-cut-{datetime.now(UTC):%Y%m%dT%H%M%S.%fZ}.aof"
            kept.write_bytes(rest)
            file.truncate(intact)
        logger.warning(
            "Cut %s bytes of an unfinished write from the end of %s. They are in %s",
            *(f"{len(rest):,}", path, kept),
        )


def _intact_bytes(server: Path, path: Path) -> int:
    """Where the whole commands end, by redis-check-aof: the server, run under that name."""
    tool = server.name.replace("server", "check-aof")
    result = subprocess.run([tool, path], executable=server, capture_output=True, check=False)
    if result.returncode == 0:
        return path.stat().st_size
    if found := re.search(rb"ok_up_to=(\d+)", result.stdout):
        return int(found[1])
    raise SetupError(f"{tool} cannot read {path}, which was left as it is. {RESTORE_ADVICE}")


def _is_one_write(rest: bytes) -> bool:
    """Whether a crash could have left this: a part of one command, or of one transaction."""
    names = [name.upper() for name in _COMMAND_NAME.findall(rest)]
    if names[:1] == [b"MULTI"]:
        return not {b"EXEC", b"MULTI"}.intersection(names[1:])
    return len(names) <= rest.startswith(b"*")


def _manifest_advice(names: list[str]) -> str:
    files = sorted(
        (match["kind"][0], int(match["number"]), match[0])
        for match in map(_FILE_NAME.fullmatch, names)
        if match
    )
    if [kind for kind, _, _ in files].count("b") != 1:
        return ""
    lines = [f"file {name} seq {number} type {kind}" for kind, number, name in files]
    return "\n".join([" Or make these lines the manifest:", *lines])
