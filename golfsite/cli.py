"""The `golf` command: Django's command line, with set-up mistakes reported in one line."""

import os
import signal
import sys
from importlib.metadata import version

from golfsite import disks
from golfsite.errors import SetupError

OVERVIEW = """\
usage: golf COMMAND [options]

  serve      Run the site
  runserver  Run the site for development, reloading when the code changes
  backup     Save every game and player to a file
  restore    Put a backup back; --newest finds the last automatic one
  solve      Solve deals, knowing the order of the stock
  coach      Play deals by the site's hints alone
  translate  Add a language, or update the catalogues

`golf COMMAND --help` describes one; `golf help` adds Django's own commands."""


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "golfsite.settings")
    arguments = sys.argv[1:]
    if arguments in ([], ["-h"], ["--help"]):
        print(OVERVIEW)
        return
    if arguments == ["--version"]:
        print(version("golf-solitaire"))
        return
    try:
        from django.core.management import execute_from_command_line
    except ImportError:
        sys.exit("Django is not installed here. Run `make install`, then use .venv/bin/python.")
    try:
        execute_from_command_line(["golf", *arguments])
    except SetupError as error:
        sys.exit(f"golf: {error}")
    except OSError as error:
        if error.errno not in disks.FULL:
            raise
        sys.exit(f"golf: A disk is full. Check those of GOLF_DATA_DIR and GOLF_CACHE_DIR: {error}")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
