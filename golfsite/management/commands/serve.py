from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from typing import Any

from django.core.management.base import BaseCommand

from golfsite.server.supervisor import serve


def whole_number(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isascii() and text.isdigit() and low <= int(text) <= high):
            raise ArgumentTypeError(f"must be a whole number from {low} to {high}, not {text!r}")
        return int(text)

    return parse


class Command(BaseCommand):
    help = "Run the site: Daphne, static files and, unless REDIS_URL is set, a private Redis."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host",
            default="127.0.0.1",
            help="address to listen on; 0.0.0.0 lets in your network (default: %(default)s)",
        )
        parser.add_argument(
            "--port",
            type=whole_number(0, 65535),
            default=8000,
            help="0 takes any free port (default: %(default)s)",
        )
        parser.add_argument(
            "--workers",
            type=whole_number(1, 256),
            default=1,
            help="web processes sharing the port (default: %(default)s)",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        serve(options["host"].strip("[]"), options["port"], options["workers"])
