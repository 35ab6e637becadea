from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from golfsite.protocol_types import protocol_declarations


class Command(BaseCommand):
    help = "For developers: write static/js/net/protocol.d.ts from the socket's msgspec classes."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--check", action="store_true", help="change nothing, and fail if the file is stale"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        path = settings.STATICFILES_DIRS[0] / "js/net/protocol.d.ts"
        declarations = protocol_declarations()
        if not options["check"]:
            path.write_text(declarations, "utf-8")
        elif path.read_text("utf-8") != declarations:
            raise CommandError(f"{path} is stale. Run `make format`.")
