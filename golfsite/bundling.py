"""Bundle and minify the scripts and style sheets with esbuild, fetched from conda-forge."""

import logging
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Final

from django.conf import settings
from django.template.base import Lexer, TokenType

from golfsite.errors import SetupError

logger = logging.getLogger(__name__)

# One exact version, so that every machine of a site makes the same files.
ESBUILD_VERSION: Final = "0.28.0"
FETCH_SECONDS: Final = 60
# templates/parts/too-old.html and the FAQ name the same versions.
OLDEST_BROWSERS: Final = ("safari16", "chrome108", "firefox121")

_OPTIONS: Final = (
    "--bundle",
    "--minify",
    "--format=esm",
    "--charset=utf8",
    "--loader:.svg=dataurl",
    f"--target={','.join(OLDEST_BROWSERS)}",
    "--log-level=error",
    "--log-override:unsupported-dynamic-import=error",
)


class NoBundlerError(Exception):
    """esbuild could not be fetched."""


def bundle(source: Path, target: Path) -> None:
    """Write each script and style sheet that a template names, with all that it imports."""
    entries = sorted({name for name in _names_in_templates() if name.endswith((".js", ".css"))})
    command = [_find_esbuild(), *entries, *_OPTIONS, "--outbase=.", f"--outdir={target}"]
    result = subprocess.run(command, cwd=source, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        raise SetupError(f"The static files could not be bundled.\n{result.stderr}")


def _names_in_templates() -> Iterator[str]:
    """The first argument of each ``{% static %}`` tag."""
    for path in (settings.BASE_DIR / "templates").rglob("*.html"):
        for token in Lexer(path.read_text("utf-8")).tokenize():
            if token.token_type is TokenType.BLOCK and token.contents.startswith("static "):
                yield token.split_contents()[1].strip("\"'")


def _find_esbuild() -> str:
    """The caller holds the lock on the builds, so no other process is fetching."""
    prefix: Path = settings.GOLF_CACHE_DIR / f"esbuild-{ESBUILD_VERSION}"
    finished = prefix / ".done"
    if not finished.exists():
        logger.info("Fetching esbuild from conda-forge, once, into %s", prefix)
        shutil.rmtree(prefix, ignore_errors=True)
        fetch = [sys.executable, "-P", str(Path(__file__).parent / "embedded" / "fetch.py")]
        fetch += [str(prefix), f"esbuild=={ESBUILD_VERSION}"]
        try:
            subprocess.run(fetch, capture_output=True, timeout=FETCH_SECONDS, check=True)
        except subprocess.SubprocessError as error:
            raise NoBundlerError from error
        finished.touch()
    if program := shutil.which("esbuild", path=prefix / "bin"):
        return program
    raise NoBundlerError
