import os
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from golfsite import cli, folders, saved_settings
from golfsite.errors import SetupError
from golfsite.server import options as serve_options
from golfsite.server import site_record
from golfsite.service import systemd, unit

FIRST_UNPRIVILEGED_PORT = 1024


class Command(BaseCommand):
    help = (
        "Have systemd run the site now and whenever the machine starts: as you, with your games, "
        "your settings and these options of `golf serve`. It uses sudo where it must."
    )
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        serve_options.add_to(parser)
        parser.add_argument("--print", action="store_true", help="show the unit and change nothing")

    def handle(self, *args: Any, **options: Any) -> None:
        import pwd

        domain = serve_options.domain_of(options)
        ports = [options["port"], *([domain.http_port, domain.https_port] if domain else [])]
        text = unit.text(
            pwd.getpwuid(os.geteuid()).pw_name,
            serve_options.as_arguments(options),
            needs_low_port=any(0 < port < FIRST_UNPRIVILEGED_PORT for port in ports),
        )
        values = saved_settings.in_force()
        if options["print"]:
            self.stdout.write(text)
            if values:
                self.stderr.write(f"{saved_settings.path()} must set {', '.join(sorted(values))}.")
            return
        _require_own_games()
        systemd.require_rights()
        saved_settings.save(values | _absolute_folders(values))
        folders.make_writable(settings.GOLF_CACHE_DIR, "GOLF_CACHE_DIR")
        folders.make_writable(settings.GOLF_BACKUP_DIR, "GOLF_BACKUP_DIR")
        systemd.install(text)
        self.stdout.write(f"Wrote {systemd.UNIT_FILE}. Starting the site, which can take a minute.")
        systemd.restart()
        record = site_record.read(settings.GOLF_DATA_DIR)
        for address in record.addresses if record else []:
            self.stdout.write(f"Golf Solitaire is at {address}")
        self.stdout.write(f"It starts with the machine. Settings are in {saved_settings.path()}")
        self.stdout.write(cli.with_full_commands("`golf status` checks on it."))


def _require_own_games() -> None:
    """Refuse a service that would serve other games than `golf serve` does, or hide its Redis."""
    data = settings.GOLF_DATA_DIR
    if os.geteuid() == 0 and os.environ.get("SUDO_USER", "root") != "root":
        raise SetupError(
            "Run `golf service` without sudo, so that the service has your games and settings. "
            "It asks for your password itself."
        )
    if settings.GOLF_EMBEDDED_REDIS and folders.redis_socket(data).parent != data:
        raise SetupError(
            f"The path {data} leaves no room for Redis's socket. Move that folder to a shorter "
            "path, and set GOLF_DATA_DIR to it."
        )


def _absolute_folders(values: dict[str, str]) -> dict[str, str]:
    """The service runs in another folder than this command."""
    names = ["GOLF_CACHE_DIR", *([] if settings.GOLF_BACKUPS_OFF else ["GOLF_BACKUP_DIR"])]
    return {name: str(getattr(settings, name)) for name in names if name in values}
