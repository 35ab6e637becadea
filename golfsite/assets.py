"""Static files, served compressed from /static/<hash of them all>/ and cached for ever.

One hash for the whole folder means that relative imports between ES modules, and url() in style
sheets, reach the right version with no rewriting. Beside js/ stands a translated copy for each
language, such as js-de/.

Babel is imported only where a build is made, which spares every worker its memory.
"""

import re
from pathlib import Path
from typing import Any, cast
from wsgiref.headers import Headers

from django.conf import settings
from django.contrib.staticfiles.storage import StaticFilesStorage, staticfiles_storage
from django.core.management import call_command
from django.utils.translation import get_language
from servestatic import ServeStaticASGI
from servestatic.compress import Compressor
from servestatic.storage import CompressedStaticFilesStorage

from golfsite import translation
from golfsite.builds import build_once
from golfsite.fingerprint import fingerprint
from golfsite.scopes import Application
from golfsite.translation.languages import SOURCE_LANGUAGE

_HASHED_URL = re.compile(r"/static/[0-9a-f]{12}/")


class LiveStorage(StaticFilesStorage):
    """Names each script in the language of the request."""

    def url(self, name: str | None) -> str:
        language = get_language() or SOURCE_LANGUAGE
        if name and name.startswith("js/") and language != SOURCE_LANGUAGE:
            name = f"js-{language}/{name.removeprefix('js/')}"
        return super().url(name)


class BuildStorage(LiveStorage, CompressedStaticFilesStorage):
    def __init__(self) -> None:
        translator = Path(translation.__file__).parent
        build = fingerprint(settings.STATICFILES_DIRS[0], settings.GOLF_CATALOGUE_DIR, translator)
        super().__init__(Path(settings.STATIC_ROOT) / build, f"{settings.STATIC_URL}{build}/")


def prepare_builds() -> list[Path]:
    """Collect and compress today's files unless that is done. Returns builds, newest first."""
    return build_once(Path(staticfiles_storage.path("")), _build_static_files)


def _build_static_files(target: Path) -> None:
    call_command("collectstatic", interactive=False, verbosity=0)
    if len(settings.LANGUAGES) > 1:
        _translate_scripts(target)


def _translate_scripts(target: Path) -> None:
    from golfsite.translation.catalogues import read_catalogues
    from golfsite.translation.scripts import translate_script

    compressor = Compressor(use_zstd=False, quiet=True)
    for language, catalogue in read_catalogues().items():
        for script in (target / "js").rglob("*.js"):
            copy = target / f"js-{language}" / script.relative_to(target / "js")
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_text(translate_script(script.read_text("utf-8"), catalogue), "utf-8")
            compressor.compress(str(copy))


def prepare_translations() -> None:
    """Compile the catalogues unless that is done. Call it before anything is translated."""
    if len(settings.LANGUAGES) > 1:
        build_once(Path(settings.LOCALE_PATHS[0]), _compile_catalogues)


def _compile_catalogues(target: Path) -> None:
    from golfsite.translation.catalogues import compile_catalogues

    compile_catalogues(target)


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
