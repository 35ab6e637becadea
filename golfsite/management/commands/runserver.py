import os
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from golfsite.server.options import whole_number
from golfsite.server.supervisor import serve


def address_and_port(text: str) -> tuple[str, int]:
    host, _, port = text.rpartition(":")
    try:
        return host.strip("[]") or "127.0.0.1", whole_number(0, 65535)(port)
    except ArgumentTypeError:
        raise ArgumentTypeError(f"must be PORT or HOST:PORT, not {text!r}") from None


class Command(BaseCommand):
    help = "Run the site for development: debug pages, live static files, reloading on changes."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "addrport", nargs="?", type=address_and_port, default="8000", help="PORT or HOST:PORT"
        )
        parser.add_argument("--noreload", action="store_true", help="do not watch the code")

    def handle(self, *args: Any, **options: Any) -> None:
        # The worker reads its settings afresh from the environment.
        os.environ["GOLF_DEBUG"] = "on"
        settings.DEBUG = True
        host, port = options["addrport"]
        serve(host, port, workers=1, reload=not options["noreload"])
