"""The text of the systemd unit, for this install and this user."""

import re
import sys
from collections.abc import Sequence
from pathlib import Path

from django.conf import settings

from golfsite import cli

# MemoryDenyWriteExecute would stop Numba compiling the solver, and a filter of ~@privileged would
# stop uvloop starting its process.
SANDBOX = """\
NoNewPrivileges=yes
ProtectSystem=strict
ProtectHome=tmpfs
InaccessiblePaths=-/run/systemd/private -/run/dbus -/etc/shadow -/etc/ssh
PrivateTmp=yes
PrivateDevices=yes
ProtectClock=yes
ProtectControlGroups=yes
ProtectHostname=yes
ProtectKernelLogs=yes
ProtectKernelModules=yes
ProtectKernelTunables=yes
ProtectProc=invisible
RestrictAddressFamilies=AF_UNIX AF_INET AF_INET6 AF_NETLINK
RestrictNamespaces=yes
RestrictRealtime=yes
RestrictSUIDSGID=yes
LockPersonality=yes
SystemCallArchitectures=native
SystemCallFilter=@system-service
SystemCallErrorNumber=EPERM
UMask=0077
"""

_TEMPLATE = """\
# Written by `golf service`. Run that again to change it.
[Unit]
Description=Golf Solitaire
After=network-online.target
Wants=network-online.target
RequiresMountsFor={data}

[Service]
Type=notify
ExecStart={command}
User={user}
Environment={environment}
Restart=always
RestartSec=5
# A first start fetches Redis and Caddy, and one after an upgrade makes a backup.
TimeoutStartSec=15min
# SIGTERM goes to golf serve alone, which stops its workers first and its Redis last.
KillMode=mixed
TimeoutStopSec=30
LimitNOFILE=131072

# The site can write in these folders alone, and sees nothing else of any home.
BindPaths={writable}
BindReadOnlyPaths={readable}
CapabilityBoundingSet={capabilities}
AmbientCapabilities={capabilities}
{sandbox}
[Install]
WantedBy=multi-user.target
"""


def text(user: str, arguments: Sequence[str], *, needs_low_port: bool) -> str:
    data, cache = settings.GOLF_DATA_DIR, settings.GOLF_CACHE_DIR
    command = _words([str(cli.program()), "serve", *arguments])
    environment = {
        "GOLF_DATA_DIR": data,
        "GOLF_CACHE_DIR": cache,
        "NUMBA_CACHE_DIR": cache / "numba",
    }
    # A backup disk that is unplugged, or a cache that was deleted, must not keep the site down.
    optional = [f for f in (cache, settings.GOLF_BACKUP_DIR) if not f.is_relative_to(data)]
    return _TEMPLATE.format(
        data=_words([str(data)]),
        command=command,
        user=user,
        environment=_words([f"{name}={value}" for name, value in environment.items()]),
        writable=_words([str(data), *(f"-{folder}" for folder in optional)]),
        readable=_words([str(folder) for folder in _code_folders()]),
        capabilities="CAP_NET_BIND_SERVICE" if needs_low_port else "",
        sandbox=SANDBOX,
    )


def _code_folders() -> list[Path]:
    """The checkout, its virtual environment and its Python, any of which may be in a home."""
    base = Path(sys.base_prefix)
    folders = {settings.GOLF_GAME_DIR.parent, Path(sys.prefix), base, base.resolve()}
    return sorted(each for each in folders if folders.isdisjoint(each.parents))


def _words(words: Sequence[str]) -> str:
    """Quoted as systemd.syntax(7) asks. A percent sign would begin a specifier."""
    escaped = (re.sub(r'["\\]', r"\\\g<0>", word).replace("%", "%%") for word in words)
    return " ".join(each if re.fullmatch(r"[\w/.=-]+", each) else f'"{each}"' for each in escaped)
