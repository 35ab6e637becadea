"""`golf status`: look at the site from outside its processes, and say what needs attention."""

import http.client
import shutil
from contextlib import closing, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import urlsplit

from django.conf import settings

from game.features.activity.counting import keys_of_last
from game.model import days
from golfsite import cli, site_data
from golfsite.backup import archive, automatic, folder
from golfsite.errors import SetupError
from golfsite.fingerprint import fingerprint
from golfsite.https import certificates
from golfsite.server import site_record
from golfsite.server.site_record import SiteRecord
from golfsite.service import systemd

HEALTH_SECONDS = 5
# A daily backup is due after 24 hours, or just after a start, and then takes a while.
BACKUP_GRACE_MS = 5 * 60 * 1000
# A larger backup would take seconds to read. It was read back when it was made.
MAX_VERIFIED_BYTES = 4_000_000
SPARE_DISK_BYTES = 200_000_000
# Caddy starts to renew a certificate when a third of its life is left.
OVERDUE_FRACTION = 1 / 6


@dataclass
class Status:
    """Its fields are those of `golf status --json`. None means unknown, or that there is none."""

    up: bool
    version: str
    addresses: list[str]
    players_today: int | None = None
    players_week: int | None = None
    last_backup_ms: int | None = None
    makes_backups: bool = False
    disk_free_bytes: int = 0
    certificate_ends_ms: int | None = None
    # Each says what to do.
    problems: list[str] = field(default_factory=list)


def check(now_ms: int) -> Status:
    data = settings.GOLF_DATA_DIR
    record = site_record.read(data)
    running = record if site_record.is_running(data) else None
    status = Status(
        up=False,
        version=running.version if running else cli.installed_version(),
        addresses=record.addresses if record else [],
        makes_backups=record.makes_backups if record else settings.GOLF_AUTOMATIC_BACKUPS,
    )
    backups = Path(record.backup_folder) if record else settings.GOLF_BACKUP_DIR
    _check_process(status, running)
    site_id = None
    with suppress(SetupError), site_data.connect(settings.REDIS_URLS) as client:
        today = days.day_of(now_ms)
        status.players_today = client.pfcount(*keys_of_last(1, today))
        status.players_week = client.pfcount(*keys_of_last(7, today))
        site_id = site_data.fact(client, "id")
    status.last_backup_ms = _last_good_backup_ms(backups, site_id)
    if running and status.up and running.makes_backups:
        _check_backup_age(status, running, now_ms)
    _check_disks(status, data, backups)
    if record and record.certificate_file:
        _check_certificate(status, Path(record.certificate_file), running, now_ms)
    return status


def _check_process(status: Status, running: SiteRecord | None) -> None:
    if running is None:
        how = "`sudo systemctl start golf`" if _is_service() else "`make run` or `golf serve`"
        status.problems.append(
            f"No site is running on {settings.GOLF_DATA_DIR}. Start it with {how}. {_log_advice()}"
        )
        return
    code = _health_code(running.local_url)
    status.up = code == 200
    if not status.up:
        cause = "cannot store moves in Redis" if code == 503 else "does not answer"
        status.problems.append(f"The site is running, but {cause}. {_log_advice()}")
    if running.code_fingerprint != fingerprint(settings.GOLF_GAME_DIR):
        how = ": `sudo systemctl restart golf`" if _is_service() else ""
        status.problems.append(f"The code has changed since the site started. Restart it{how}.")


def _health_code(url: str) -> int | None:
    connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=HEALTH_SECONDS)
    with suppress(OSError, http.client.HTTPException), closing(connection):
        connection.request("GET", "/healthz", headers={"Host": "localhost"})
        return connection.getresponse().status
    return None


def _last_good_backup_ms(backups: Path, site_id: str | None) -> int | None:
    for each in reversed(folder.backups(backups)):
        if site_id in (None, each.header.site_id):
            with suppress(SetupError, OSError):
                if each.path.stat().st_size <= MAX_VERIFIED_BYTES:
                    archive.verify(each.path)
                return each.header.made_ms
    return None


def _check_backup_age(status: Status, running: SiteRecord, now_ms: int) -> None:
    due_ms = max(running.started_ms, (status.last_backup_ms or 0) + days.DAY_MS)
    if now_ms < due_ms + BACKUP_GRACE_MS:
        return
    with suppress(SetupError), site_data.connect(settings.REDIS_URLS) as client:
        if not site_data.is_empty(client):
            status.problems.append(
                f"{running.backup_folder} has no good backup from the last day. `golf backup` "
                "makes one now, or says why it cannot."
            )


def _check_disks(status: Status, data: Path, backups: Path) -> None:
    needed = automatic.room_needed(data) + SPARE_DISK_BYTES
    status.disk_free_bytes = _free_bytes(data)
    for path in (data, backups) if status.makes_backups else (data,):
        if (free := _free_bytes(path)) < needed:
            status.problems.append(
                f"The disk of {path} has only {free / 1e6:,.0f} MB left. Make room on it, so "
                f"that {needed / 1e6:,.0f} MB are free."
            )
            return


def _free_bytes(path: Path) -> int:
    return shutil.disk_usage(next(each for each in (path, *path.parents) if each.exists())).free


def _check_certificate(status: Status, file: Path, running: SiteRecord | None, now_ms: int) -> None:
    problem = running.https_problem if running else None
    if certificate := certificates.read(file):
        starts, ends = certificate.not_valid_before_utc, certificate.not_valid_after_utc
        status.certificate_ends_ms = round(ends.timestamp() * 1000)
        if ends - datetime.fromtimestamp(now_ms / 1000, UTC) < (ends - starts) * OVERDUE_FRACTION:
            problem = f"The certificate is overdue for renewal. {problem or _log_advice()}"
    else:
        problem = f"There is no certificate yet. {problem or 'Look again in a minute.'}"
    if running and problem:
        status.problems.append(problem)


def _is_service() -> bool:
    return systemd.UNIT_FILE.exists()


def _log_advice() -> str:
    return "`sudo journalctl -eu golf` shows its log." if _is_service() else "Look at its output."
