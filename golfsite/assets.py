"""Static files, served compressed from /static/<hash of them all>/ and cached for ever.

One hash for the whole folder means that relative imports between ES modules, and url() in style
sheets, reach the right version with no rewriting.
"""

import hashlib
import re
import shutil
import time
from pathlib import Path
from typing import Any, cast
from wsgiref.headers import Headers

from django.conf import settings
from django.contrib.staticfiles.storage import staticfiles_storage
from django.core.management import call_command
from filelock import FileLock
from servestatic import ServeStaticASGI
from servestatic.storage import CompressedStaticFilesStorage

from golfsite import folders
from golfsite.scopes import Application

# A page that was open during an upgrade may still ask for its own version of a module.
SERVED_BUILDS = 3
UNUSED_BUILD_SECONDS = 30 * 24 * 60 * 60
_HASHED_URL = re.compile(r"/static/[0-9a-f]{12}/")


def fingerprint(source: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted(source.rglob("*")):
        if path.is_file():
            digest.update(path.relative_to(source).as_posix().encode() + b"\0")
            digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:12]


class BuildStorage(CompressedStaticFilesStorage):
    def __init__(self) -> None:
        build = fingerprint(settings.STATICFILES_DIRS[0])
        super().__init__(Path(settings.STATIC_ROOT) / build, f"{settings.STATIC_URL}{build}/")


def prepare_builds() -> list[Path]:
    """Collect and compress today's files unless that is done. Returns builds, newest first."""
    folders.make_writable(settings.GOLF_CACHE_DIR, "GOLF_CACHE_DIR")
    root = folders.make_writable(Path(settings.STATIC_ROOT), "GOLF_CACHE_DIR")
    current = Path(staticfiles_storage.path(""))
    finished = current.with_suffix(".done")
    with FileLock(root / "lock"):
        if not (finished.exists() and current.is_dir()):
            shutil.rmtree(current, ignore_errors=True)
            current.mkdir()
            call_command("collectstatic", interactive=False, verbosity=0)
        finished.touch()
        marks = sorted(root.glob("*.done"), key=lambda mark: mark.stat().st_mtime, reverse=True)
        for mark in marks[SERVED_BUILDS:]:
            if time.time() - mark.stat().st_mtime > UNUSED_BUILD_SECONDS:
                mark.unlink()
                shutil.rmtree(mark.with_suffix(""), ignore_errors=True)
    earlier = [mark.with_suffix("") for mark in marks if mark != finished]
    return [current, *filter(Path.is_dir, earlier)][:SERVED_BUILDS]


def with_static_files(pages: Any) -> Application:
    files = ServeStaticASGI(
        pages,
        autorefresh=settings.DEBUG,
        max_age=0 if settings.DEBUG else 60,
        allow_all_origins=False,
        add_headers_function=_forbid_sniffing,
        immutable_file_test=lambda _path, url: bool(_HASHED_URL.match(url)),
    )
    if settings.DEBUG:
        files.add_files(settings.STATICFILES_DIRS[0], settings.STATIC_URL)
    else:
        builds = prepare_builds()
        for build in builds:
            files.add_files(build, f"{settings.STATIC_URL}{build.name}")
        files.add_files(builds[0], settings.STATIC_URL)
    return cast(Application, files)


def _forbid_sniffing(headers: Headers, _path: str, _url: str) -> None:
    headers["X-Content-Type-Options"] = "nosniff"
