import json
import sys
from argparse import ArgumentParser
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any

from django.core.management.base import BaseCommand
from django.template.defaultfilters import filesizeformat
from django.utils.timesince import timesince

from game.runtime.clock import system_clock
from golfsite import cli
from golfsite.status import Status, check


class Command(BaseCommand):
    help = "Say whether the site is well. If it is not, say what to do and exit with status 1."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="print one JSON object")

    def handle(self, *args: Any, **options: Any) -> None:
        status = check(system_clock())
        self.stdout.write(json.dumps(asdict(status)) if options["json"] else _screen(status))
        if status.problems:
            sys.exit(1)


def _screen(status: Status) -> str:
    players, backup, certificate = "Unknown while Redis is down", "None", "None from --domain"
    if status.players_today is not None:
        players = (
            f"{status.players_today:,} today (UTC), {status.players_week:,} in the last 7 days"
        )
    if status.last_backup_ms is not None:
        made = _moment(status.last_backup_ms)
        backup = f"{made:%Y-%m-%d %H:%M} UTC, {timesince(made, depth=1)} ago"
    if status.certificate_ends_ms is not None:
        certificate = f"Ends {_moment(status.certificate_ends_ms):%Y-%m-%d}; it renews itself"
    rows = {
        "Site": f"Up at {' and '.join(status.addresses)}" if status.up else "Down",
        "Version": status.version,
        "Players": players,
        "Last backup": backup + ("" if status.makes_backups else " (no automatic backups)"),
        "Disk": f"{filesizeformat(status.disk_free_bytes)} free",
        "Certificate": certificate,
    }
    table = "\n".join(f"{name:13}{value}" for name, value in rows.items())
    advice = [f"Needs attention: {cli.with_full_commands(each)}" for each in status.problems]
    return "\n\n".join([table, *(advice or ["Nothing needs attention."])]).replace("\xa0", " ")


def _moment(ms: int) -> datetime:
    return datetime.fromtimestamp(ms / 1000, UTC)
