"""The private Redis's append-only files (AOF), checked so that no start drops data silently.

A manifest lists one base file, then the incremental files that hold the writes made since.
"""

import contextlib
import logging
import os
import re
import shutil
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO

import msgspec

from golfsite.embedded.aof_scan import Scan, scan
from golfsite.errors import SetupError

logger = logging.getLogger("golfsite.redis")

_FILE_NAME = re.compile(r"appendonly\.aof\.(?P<number>\d+)\.(?P<kind>base|incr)\.(aof|rdb)")
_MANIFEST_LINE = re.compile(r"^file (\S+) seq \d+ type ([bih])\b", re.MULTILINE)


class AppendOnlyFiles:
    def __init__(self, data: Path) -> None:
        self.data = data
        self.folder = data / "redis" / "appendonlydir"
        self.manifest = self.folder / "appendonly.aof.manifest"
        self._sizes = data / "redis-sizes.json"

    def listed(self) -> list[Path]:
        """The files that Redis would load, in order."""
        return [self.folder / name for name, kind in self._entries() if kind != "h"]

    def check(self) -> None:
        """Raise if Redis would start without some of the data, as it does with no complaint."""
        self._check_manifest()
        self._check_sizes()

    def record_sizes(self) -> None:
        """Note how much is stored, for the next `check`. Best effort: the disk may be full."""
        with contextlib.suppress(OSError):
            if sizes := self._present_sizes():
                draft = self._sizes.with_suffix(".new")
                draft.write_bytes(msgspec.json.encode(sizes))
                draft.replace(self._sizes)

    def ends_in_mid_line(self) -> bool:
        """Redis never checks a value's line ending, so it would load a value padded with zeros."""
        for path in filter(Path.exists, self.listed()[-1:]):
            with path.open("rb") as file:
                file.seek(max(0, path.stat().st_size - 1))
                return file.read() not in (b"", b"\n")
        return False

    def cut_unfinished_write(self) -> bool:
        """Move a half-written end of the last file aside. Returns whether there was one."""
        for path in filter(Path.exists, self.listed()[-1:]):
            with path.open("r+b") as file:
                found = self.scan_undamaged(file)
                if found.intact < found.size:
                    copy = self._keep_copy(file, found.intact)
                    file.truncate(found.intact)
                    logger.warning(
                        "Cut %s bytes of an unfinished write from the end of %s. They are in %s",
                        *(f"{found.size - found.intact:,}", path, copy),
                    )
                    return True
        return False

    def scan_undamaged(self, file: BinaryIO) -> Scan:
        found = scan(file)
        if found.is_damaged:
            raise SetupError(
                f"{file.name} is damaged after byte {found.intact:,}, and was left as it is. "
                f"Restore a backup. Or copy {self.folder} and run `redis-check-aof --fix "
                f"{self.manifest}`, which drops the last {found.size - found.intact:,} of its "
                f"{found.size:,} bytes."
            )
        return found

    def _keep_copy(self, file: BinaryIO, offset: int) -> Path:
        path = self.data / f"redis-cut-{datetime.now(UTC):%Y%m%dT%H%M%S.%fZ}.aof"
        file.seek(offset)
        with path.open("xb") as copy:
            shutil.copyfileobj(file, copy)
            copy.flush()
            os.fsync(copy.fileno())
        return path

    def _entries(self) -> list[tuple[str, str]]:
        try:
            return _MANIFEST_LINE.findall(self.manifest.read_text(errors="replace"))
        except FileNotFoundError:
            return []

    def _present_sizes(self) -> dict[str, int]:
        paths = self.folder.iterdir() if self.folder.is_dir() else []
        return {path.name: path.stat().st_size for path in paths if _FILE_NAME.fullmatch(path.name)}

    def _check_manifest(self) -> None:
        listed, sizes = dict(self._entries()), self._present_sizes()
        if missing := [path.name for path in self.listed() if path.name not in sizes]:
            raise SetupError(
                f"{self.folder} lacks {', '.join(missing)}, which its manifest lists. "
                "Nothing was changed. Put that back, or restore a backup."
            )
        # A crash during a rewrite leaves a second base file, which holds nothing new.
        has_base = "b" in listed.values()
        ignored = {
            name: size
            for name, size in sizes.items()
            if size and name not in listed and not (has_base and ".base." in name)
        }
        if ignored:
            raise SetupError(
                f"{self.manifest} is missing or incomplete, so Redis would ignore "
                f"{sum(ignored.values()):,} bytes in {', '.join(sorted(ignored))}. "
                f"Nothing was changed. {_manifest_advice(list(sizes))}"
            )

    def _check_sizes(self) -> None:
        try:
            recorded = msgspec.json.decode(self._sizes.read_bytes(), type=dict[str, int])
        except (FileNotFoundError, msgspec.DecodeError):
            return
        sizes = self._present_sizes()
        if recorded and not sizes:
            raise SetupError(
                f"The games that were in {self.folder} are gone. Put that folder back, or restore "
                f"a backup into a new data folder. To start with no games, delete {self._sizes}."
            )
        # Files only grow, until a rewrite replaces them under new names.
        for name, size in sizes.items():
            if size < recorded.get(name, 0):
                logger.warning(
                    "%s is %s bytes shorter than Redis left it. The moves in them are lost.",
                    *(self.folder / name, f"{recorded[name] - size:,}"),
                )


def _manifest_advice(names: list[str]) -> str:
    files = sorted(
        (match["kind"][0], int(match["number"]), match[0])
        for match in map(_FILE_NAME.fullmatch, names)
        if match
    )
    if [kind for kind, _, _ in files].count("b") != 1:
        return "Restore a backup."
    lines = [f"file {name} seq {number} type {kind}" for kind, number, name in files]
    return "\n".join(["Restore a backup, or make these lines the manifest:", *lines])
