import signal
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from golfsite import disks
from golfsite.backup import restoring


class Command(BaseCommand):
    help = (
        "Put a backup, with its secret key, into the data folder or into the empty Redis that "
        "REDIS_URL names. Stop the site first."
    )
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        source = parser.add_mutually_exclusive_group(required=True)
        source.add_argument("file", nargs="?", type=Path, help="a backup file")
        source.add_argument(
            "--newest",
            action="store_true",
            help="the newest whole backup in GOLF_BACKUP_DIR; implies --replace",
        )
        parser.add_argument(
            "--replace", action="store_true", help="set aside the games in the data folder"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        handlers = {n: signal.signal(n, signal.default_int_handler) for n in restoring.INTERRUPTS}
        try:
            path = options["file"] or restoring.newest(settings.GOLF_BACKUP_DIR)
            with disks.naming_failures(path):
                done = restoring.restore(path, replace=options["replace"] or options["newest"])
            self.stdout.write(f"Restored {done.count:,} keys from {path}")
        except KeyboardInterrupt:
            self.stderr.write("Interrupted. Nothing was restored.")
            raise
        finally:
            for number, handler in handlers.items():
                signal.signal(number, handler)
        if done.set_aside:
            self.stdout.write(f"What was here before is in {done.set_aside}. Delete it when sure.")
        if not done.is_key_checked:
            self.stderr.write(
                "The backup holds no secret key: set GOLF_SECRET_KEY to the one the site had."
            )
