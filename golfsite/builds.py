"""Folders made from the source at start, once for each version, in the cache folder."""

import shutil
import time
from collections.abc import Callable
from pathlib import Path

from django.conf import settings
from filelock import FileLock

from golfsite import folders

# A page that was open during an upgrade may still ask for its own version of a module.
KEPT_BUILDS = 3
UNUSED_BUILD_SECONDS = 30 * 24 * 60 * 60


def build_once(current: Path, build: Callable[[Path], None]) -> list[Path]:
    """Fill `current` unless that is done. Returns it and the builds before it, newest first."""
    folders.make_writable(settings.GOLF_CACHE_DIR, "GOLF_CACHE_DIR")
    root = folders.make_writable(current.parent, "GOLF_CACHE_DIR")
    finished = current.with_suffix(".done")
    with FileLock(root / "lock"):
        if not (finished.exists() and current.is_dir()):
            shutil.rmtree(current, ignore_errors=True)
            current.mkdir()
            build(current)
        finished.touch()
        marks = sorted(root.glob("*.done"), key=lambda mark: mark.stat().st_mtime, reverse=True)
        for mark in marks[KEPT_BUILDS:]:
            if time.time() - mark.stat().st_mtime > UNUSED_BUILD_SECONDS:
                mark.unlink()
                shutil.rmtree(mark.with_suffix(""), ignore_errors=True)
    earlier = [mark.with_suffix("") for mark in marks if mark != finished]
    return [current, *filter(Path.is_dir, earlier)][:KEPT_BUILDS]
