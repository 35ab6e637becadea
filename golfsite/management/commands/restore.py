from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from golfsite.backup.operations import restore


class Command(BaseCommand):
    help = "Put a backup into a new data folder, or into the empty Redis that REDIS_URL names."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a file made by golf backup")

    def handle(self, *args: Any, **options: Any) -> None:
        count, advice = restore(options["file"])
        self.stdout.write(f"Restored {count:,} keys")
        if advice:
            self.stderr.write(advice)
