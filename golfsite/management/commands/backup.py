from argparse import ArgumentParser
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from golfsite.backup.operations import back_up


class Command(BaseCommand):
    help = "Save every game and player, and the secret key, to one file. The site may be running."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "path",
            nargs="?",
            type=Path,
            default=Path(),
            help="a new file, or a folder to put a dated one in (default: the current folder)",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        path: Path = options["path"]
        if path.is_dir():
            path /= f"golf-{datetime.now(UTC):%Y%m%dT%H%M%SZ}.backup"
        self.stdout.write(f"Saved {back_up(path):,} keys to {path}")
