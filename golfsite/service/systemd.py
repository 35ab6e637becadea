"""Speak to systemd: install the unit, and say when the site is ready."""

import os
import shutil
import socket
import subprocess
from pathlib import Path

from golfsite.errors import SetupError

UNIT_FILE = Path("/etc/systemd/system/golf.service")
RUNNING_MARK = Path("/run/systemd/system")


class Notifier:
    def __init__(self) -> None:
        # Taken from the environment, or Redis and Caddy would announce themselves too.
        self.address = os.environ.pop("NOTIFY_SOCKET", "")

    def report_ready(self) -> None:
        if self.address:
            with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
                systemd.sendto(b"READY=1", self.address.replace("@", "\0", 1))


def require_rights() -> None:
    if not RUNNING_MARK.is_dir():
        raise SetupError(
            "This machine does not run systemd, so the service cannot be installed. "
            "`golf serve` runs the site, and `golf service --print` shows the unit."
        )
    if os.geteuid() != 0 and not shutil.which("sudo"):
        raise SetupError(
            f"Installing needs sudo. Have root save what `golf service --print` shows as "
            f"{UNIT_FILE}, and run `systemctl enable --now golf`."
        )


def install(unit: str) -> None:
    for command in (
        ["install", "--mode=644", "--backup", "/dev/stdin", str(UNIT_FILE)],
        ["systemctl", "daemon-reload"],
        ["systemctl", "enable", "--quiet", UNIT_FILE.name],
    ):
        if not _as_root(command, unit):
            raise SetupError(f"The service was not installed: `{' '.join(command)}` failed.")


def restart() -> None:
    """Returns once the site is ready."""
    if not _as_root(["systemctl", "restart", UNIT_FILE.name]):
        _as_root(["journalctl", "--unit=golf", "--lines=12", "--output=cat", "--no-pager"])
        raise SetupError(
            "The service is installed, but the site did not start. Its log is above. It tries "
            "again every 5 seconds, and `sudo systemctl disable --now golf` ends that."
        )


def _as_root(command: list[str], standard_input: str = "") -> bool:
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    result = subprocess.run([*sudo, *command], input=standard_input.encode(), check=False)
    return result.returncode == 0
