from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from game.runtime.clock import system_clock
from golfsite import disks, folders
from golfsite.backup import folder, saving


class Command(BaseCommand):
    help = "Save every game and player, and the secret key, to one file. The site may be running."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "path",
            nargs="?",
            type=Path,
            help="a new file, or a folder to put a dated one in (default: GOLF_BACKUP_DIR)",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        now_ms = system_clock()
        path = options["path"] or folders.make_writable(settings.GOLF_BACKUP_DIR, "GOLF_BACKUP_DIR")
        if path.is_dir():
            path /= folder.dated_name(now_ms)
        with disks.naming_failures(path):
            self.stdout.write(f"Saved {saving.back_up(path, now_ms):,} keys to {path}")
