"""The options that `golf serve` and `golf service` share."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from typing import Any

from golfsite.errors import SetupError
from golfsite.https.domain import Domain, parse_name

NAMES = ("domain", "host", "port", "workers", "http_port", "https_port")


def whole_number(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isascii() and text.isdigit() and low <= int(text) <= high):
            raise ArgumentTypeError(f"must be a whole number from {low} to {high}, not {text!r}")
        return int(text)

    return parse


def add_to(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--domain",
        type=parse_name,
        metavar="NAME",
        help="serve https://NAME, with a certificate that renews itself",
    )
    parser.add_argument(
        "--host",
        type=lambda text: text.strip("[]"),
        help="address to listen on; 0.0.0.0 lets in your network "
        "(default: 127.0.0.1, or every address with --domain)",
    )
    parser.add_argument(
        "--port",
        type=whole_number(0, 65535),
        default=8000,
        help="0 takes any free port; with --domain it is on loopback only (default: %(default)s)",
    )
    parser.add_argument(
        "--workers",
        type=whole_number(1, 256),
        default=1,
        help="web processes sharing the port (default: %(default)s)",
    )
    for scheme, port in (("http", 80), ("https", 443)):
        parser.add_argument(
            f"--{scheme}-port",
            type=whole_number(1, 65535),
            metavar="PORT",
            help=f"with --domain, the port here to which a router sends port {port}",
        )


def domain_of(options: dict[str, Any]) -> Domain | None:
    if options["domain"] is None:
        if options["http_port"] or options["https_port"]:
            raise SetupError("--http-port and --https-port need --domain. Without it, use --port.")
        return None
    ports = options["http_port"] or 80, options["https_port"] or 443
    return Domain(options["domain"], options["host"] or "", *ports)


def as_arguments(options: dict[str, Any]) -> list[str]:
    given = [name for name in NAMES if options[name] is not None]
    return [part for name in given for part in (f"--{name.replace('_', '-')}", str(options[name]))]
