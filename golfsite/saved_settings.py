"""The file of settings in the data folder, so that a service and a later command agree."""

import os
import re
import shlex
from pathlib import Path

from golfsite import disks, folders
from golfsite.errors import SetupError

FILE = "settings.env"

# GOLF_DATA_DIR says where the file is, so it cannot be in it.
_NAME = re.compile(r"REDIS_URL|GOLF_(?!DATA_DIR$)[A-Z_]+")
_HEADING = "# Every golf command reads these. Restart the site after a change.\n"


def path() -> Path:
    return folders.data_folder() / FILE


def load() -> None:
    """The environment comes first."""
    if not os.access(path(), os.F_OK):
        return
    with disks.naming_failures(path()):
        lines = path().read_text("utf-8-sig", "surrogateescape").splitlines()
    for number, line in enumerate(lines, 1):
        if line.strip() and not line.lstrip().startswith("#"):
            name, value = _parse(line, number)
            os.environ.setdefault(name, value)


def in_force() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if _NAME.fullmatch(name) and value}


def save(values: dict[str, str]) -> None:
    lines = [f"{name}={shlex.quote(value)}\n" for name, value in sorted(values.items())]
    folders.write_private(path(), _HEADING + "".join(lines))


def _parse(line: str, number: int) -> tuple[str, str]:
    name, equals, value = (part.strip() for part in line.removeprefix("export ").partition("="))
    try:
        if equals and _NAME.fullmatch(name):
            return name, "".join(shlex.split(value)) if value.startswith(("'", '"')) else value
    except ValueError:
        pass
    raise SetupError(
        f"Line {number} of {path()} must set REDIS_URL or a GOLF_ setting other than "
        "GOLF_DATA_DIR, as in GOLF_LOG_LEVEL=info."
    )
