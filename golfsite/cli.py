"""The `golf` command: Django's command line, with set-up mistakes reported in one line."""

import gc
import os
import shlex
import shutil
import signal
import sys
import sysconfig
from importlib.metadata import version
from pathlib import Path

from golfsite import disks, saved_settings
from golfsite.errors import SetupError

OVERVIEW = """\
usage: golf COMMAND [options]

  serve      Run the site; --domain NAME adds HTTPS
  service    Have systemd run the site, now and whenever the machine starts
  status     Say whether the site is well, and what to do if not
  moderate   Find players, lock a name, or remove a result or a club
  backup     Save every game and player to a file
  restore    Put a backup back; --newest finds the last automatic one
  solve      Solve deals, knowing the order of the stock
  coach      Play deals by the site's hints alone
  runserver  Run the site for development, reloading when the code changes
  translate  Add a language, or update the catalogues

`golf COMMAND --help` describes one; `golf help` adds Django's own commands."""


def program() -> Path:
    return Path(sysconfig.get_path("scripts")) / "golf"


def with_full_commands(text: str) -> str:
    """Make each `golf ...` in a message work as typed: `make run` does not put golf on PATH."""
    if shutil.which("golf") == str(program()):
        return text
    return text.replace("`golf ", f"`{shlex.quote(str(program()))} ")


def installed_version() -> str:
    return version("golf-solitaire")


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "golfsite.settings")
    arguments = sys.argv[1:]
    if arguments in ([], ["-h"], ["--help"]):
        print(OVERVIEW)
        return
    if arguments == ["--version"]:
        print(installed_version())
        return
    # Imports make many objects and little garbage, so the default would only slow the start.
    gc.set_threshold(100_000)
    try:
        from django.core.management import execute_from_command_line
    except ImportError:
        sys.exit("Django is not installed here. Run `make install`, then use .venv/bin/python.")
    try:
        saved_settings.load()
        execute_from_command_line(["golf", *arguments])
    except SetupError as error:
        sys.exit(with_full_commands(f"golf: {error}"))
    except OSError as error:
        if error.errno not in disks.FULL:
            raise
        sys.exit(f"golf: A disk is full. Check those of GOLF_DATA_DIR and GOLF_CACHE_DIR: {error}")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
