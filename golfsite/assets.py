"""Static files: minified, compressed, served from /static/<hash of them all>/ and cached for ever.

One hash for the whole folder means that relative imports between ES modules, and url() in style
sheets, reach the right version with no rewriting. Beside js/ stands a translated copy for each
language, such as js-de/.

Babel is imported only where a build is made, which spares every worker its memory.
"""

import re
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial
from pathlib import Path
from typing import Any
from wsgiref.headers import Headers

from django.conf import settings
from django.contrib.staticfiles.storage import StaticFilesStorage, staticfiles_storage
from django.core.management import call_command
from django.utils.translation import get_language
from rjsmin import jsmin
from servestatic import ServeStaticASGI
from servestatic.compress import Compressor

from golfsite.builds import build_once
from golfsite.fingerprint import fingerprint
from golfsite.scopes import Application, Receive, Scope, Send
from golfsite.translation.languages import SOURCE_LANGUAGE

_HASHED_URL = re.compile(r"/static/[0-9a-f]{12}/")
# Only comments and indentation: rcssmin also drops spaces that matter, inside @container.
_CSS_PADDING = re.compile(rb"/\*.*?\*/|^\s+", re.DOTALL | re.MULTILINE)
_MINIFIERS = {".js": jsmin, ".css": partial(_CSS_PADDING.sub, b"")}
_VALIDATORS = (b"etag", b"last-modified")


class LiveStorage(StaticFilesStorage):
    """Names each script in the language of the request."""

    def url(self, name: str | None) -> str:
        language = get_language() or SOURCE_LANGUAGE
        if name and name.startswith("js/") and language != SOURCE_LANGUAGE:
            name = f"js-{language}/{name.removeprefix('js/')}"
        return super().url(name)


class BuildStorage(LiveStorage):
    def __init__(self) -> None:
        # This package's code counts too, since it decides what a build contains.
        sources = (settings.STATICFILES_DIRS[0], settings.GOLF_CATALOGUE_DIR, Path(__file__).parent)
        build = fingerprint(*sources)
        super().__init__(Path(settings.STATIC_ROOT) / build, f"{settings.STATIC_URL}{build}/")


def prepare_builds() -> list[Path]:
    """Build today's files unless that is done. Returns builds, newest first."""
    return build_once(Path(staticfiles_storage.path("")), _build_static_files)


def _build_static_files(target: Path) -> None:
    from golfsite.translation.catalogues import read_catalogues
    from golfsite.translation.scripts import write_translated_scripts

    call_command("collectstatic", interactive=False, verbosity=0)
    for language, catalogue in read_catalogues().items():
        write_translated_scripts(target / "js", target / f"js-{language}", catalogue)
    with ThreadPoolExecutor() as pool:
        list(pool.map(_minify_and_compress, list(filter(Path.is_file, target.rglob("*")))))


def _minify_and_compress(path: Path) -> None:
    if minify := _MINIFIERS.get(path.suffix):
        path.write_bytes(minify(path.read_bytes()))
    compressor = Compressor(use_zstd=False, quiet=True)
    if compressor.should_compress(path.name):
        compressor.compress(path)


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
    if settings.DEBUG:
        files.add_files(settings.STATICFILES_DIRS[0], settings.STATIC_URL)
    else:
        builds = prepare_builds()
        for build in builds:
            files.add_files(build, f"{settings.STATIC_URL}{build.name}")
        files.add_files(builds[0], settings.STATIC_URL)

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        if _HASHED_URL.match(scope["path"]):
            send = partial(_send_without_validators, send)
        target: Any = files if scope["path"].startswith(settings.STATIC_URL) else pages
        await target(scope, receive, send)

    return application


async def _send_without_validators(send: Send, message: Any) -> None:
    """A hashed file is never revalidated, and these headers add up over the board's many files."""
    if message["type"] == "http.response.start":
        headers = [h for h in message["headers"] if h[0].lower() not in _VALIDATORS]
        message = {**message, "headers": headers}
    await send(message)


def _forbid_sniffing(headers: Headers, _path: str, _url: str) -> None:
    headers["X-Content-Type-Options"] = "nosniff"
