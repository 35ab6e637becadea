"""Copy the private Redis's data as of one instant, whether or not it is running.

The copy is of the append-only files. That writes nothing in the data folder, which may be full or
read-only, and any version of Redis can load it, which is not so for a dump.
"""

import shutil
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import BinaryIO

from golfsite.embedded.aof import AppendOnlyFiles
from golfsite.errors import SetupError


def copy_data(data: Path, target: Path) -> None:
    """Make `target` a data folder with every write that was confirmed before this call."""
    source, copy = AppendOnlyFiles(data), AppendOnlyFiles(target)
    copy.folder.mkdir(parents=True)
    with ExitStack() as cleanup:
        manifest, files = _open_all(source, cleanup)
        if not files:
            return
        intact = source.scan_undamaged(files[-1]).intact
        for file in files:
            with (copy.folder / Path(file.name).name).open("wb") as output:
                shutil.copyfileobj(file, output)
                if file is files[-1]:
                    output.truncate(intact)
    copy.manifest.write_bytes(manifest)


def _open_all(source: AppendOnlyFiles, cleanup: ExitStack) -> tuple[bytes, list[BinaryIO]]:
    """A rewrite may replace the files at any moment. Once open, they stay readable."""
    while True:
        manifest = _manifest_of(source)
        try:
            source.check()
            files: list[BinaryIO] = [
                cleanup.enter_context(path.open("rb")) for path in source.listed()
            ]
        except (SetupError, FileNotFoundError):
            if _manifest_of(source) == manifest:
                raise
        else:
            if _manifest_of(source) == manifest:
                return manifest, files


def _manifest_of(source: AppendOnlyFiles) -> bytes:
    with suppress(FileNotFoundError):
        return source.manifest.read_bytes()
    return b""
