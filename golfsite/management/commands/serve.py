from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from golfsite.server import options as serve_options
from golfsite.server.supervisor import serve


class Command(BaseCommand):
    help = "Run the site: Daphne, static files and, unless REDIS_URL is set, a private Redis."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        serve_options.add_to(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        domain = serve_options.domain_of(options)
        host = "127.0.0.1" if domain or options["host"] is None else options["host"]
        serve(host, options["port"], options["workers"], domain=domain)
