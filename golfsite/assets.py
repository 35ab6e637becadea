"""Static files and compiled translations: made at a version's first start, and then served.

An address with a hash in it is cached for ever. Babel and the build's code are imported only where
a build is made, which spares every worker their memory.
"""

import logging
import re
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, cast
from wsgiref.headers import Headers

from django.conf import settings
from django.contrib.staticfiles.storage import StaticFilesStorage, staticfiles_storage
from servestatic import ServeStaticASGI

from golfsite.builds import build_once
from golfsite.fingerprint import files_in, fingerprint
from golfsite.scopes import Application, Receive, Scope, Send

logger = logging.getLogger(__name__)

_HASHED_FOLDER = "hashed"
_HASHED_URL = re.compile(r"/static/[0-9a-f]{12}/")


class BuildStorage(StaticFilesStorage):
    """A file's address has the hash of its content. An unbundled source's has that of the build,
    so that its relative imports reach the same version."""

    def __init__(self) -> None:
        # The templates and this package's code count too: they decide what a build contains.
        sources = (settings.STATICFILES_DIRS[0], settings.BASE_DIR / "templates")
        name = fingerprint(*sources, settings.GOLF_CATALOGUE_DIR, Path(__file__).parent)
        self.build = Path(settings.STATIC_ROOT) / name
        super().__init__(self.build, f"{settings.STATIC_URL}{name}/")

    @cached_property
    def builds(self) -> list[Path]:
        """Today's build, made now if need be, and the ones before it."""
        return build_once(self.build, _build_static_files)

    @cached_property
    def hashed_urls(self) -> dict[str, str]:
        """By name. Empty if the build is not bundled."""
        paths = _uncompressed(self.builds[0] / _HASHED_FOLDER)
        return {path.partition("/")[2]: settings.STATIC_URL + path for path in paths}

    @cached_property
    def served_files(self) -> dict[str, Path]:
        """Every file that a page of this version can load, by its address."""
        folder = self.build / _HASHED_FOLDER if self.hashed_urls else self.build
        prefix = settings.STATIC_URL if self.hashed_urls else self.base_url
        return {prefix + name: folder / name for name in _uncompressed(folder)}

    def url(self, name: str | None) -> str:
        return self.hashed_urls.get(name or "") or super().url(name)


def build_storage() -> BuildStorage:
    """Not for GOLF_DEBUG, which serves the sources."""
    return cast(BuildStorage, staticfiles_storage)


def _uncompressed(folder: Path) -> list[str]:
    return [name for name in files_in(folder) if not name.endswith((".br", ".gz"))]


def prepare_builds() -> None:
    storage = build_storage()
    if not storage.hashed_urls:
        logger.warning(
            "esbuild could not be fetched from conda-forge, so scripts are sent unbundled and a "
            "first visit is slower. To try again, stop the site and delete %s",
            storage.build,
        )


def _build_static_files(build: Path) -> None:
    from golfsite.static_build import build_static_files

    build_static_files(build, build / _HASHED_FOLDER)


def prepare_translations() -> None:
    """Compile the catalogues unless that is done. Call it before anything is translated."""
    build_once(Path(settings.LOCALE_PATHS[0]), _compile_catalogues)


def _compile_catalogues(target: Path) -> None:
    from golfsite.translation.catalogues import compile_catalogues

    compile_catalogues(target)


class _BuiltFiles(ServeStaticASGI):
    """Looks a file up at its first request. Listing every build would double a worker's start."""

    find_file = lru_cache(maxsize=2048)(ServeStaticASGI.find_file)


def with_static_files(pages: Any) -> Application:
    files = (ServeStaticASGI if settings.DEBUG else _BuiltFiles)(
        pages,
        autorefresh=True,
        max_age=0 if settings.DEBUG else 60,
        allow_all_origins=False,
        add_headers_function=_forbid_sniffing,
        immutable_file_test=lambda _path, url: bool(_HASHED_URL.match(url)),
    )
    for folder, prefix in _live_folders() if settings.DEBUG else _built_folders():
        files.add_files(folder, settings.STATIC_URL + prefix)

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        target: Any = files if scope["path"].startswith(settings.STATIC_URL) else pages
        await target(scope, receive, send)

    return application


def _built_folders() -> list[tuple[Path, str]]:
    """With the prefix of their addresses. A page of an earlier version may still be open.

    Where two have a file, the last is served.
    """
    builds = build_storage().builds
    return [
        (builds[0], ""),
        *((build, build.name) for build in builds),
        *((build / _HASHED_FOLDER, "") for build in reversed(builds)),
    ]


def _live_folders() -> list[tuple[Path, str]]:
    from golfsite.translation.scripts import write_script_catalogues

    catalogues = settings.GOLF_CACHE_DIR / "script-catalogues" / Path(settings.LOCALE_PATHS[0]).name
    build_once(catalogues, write_script_catalogues)
    return [(settings.STATICFILES_DIRS[0], ""), (catalogues, "")]


def _forbid_sniffing(headers: Headers, _path: str, _url: str) -> None:
    headers["X-Content-Type-Options"] = "nosniff"
