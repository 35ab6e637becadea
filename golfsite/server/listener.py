"""The listening socket that every worker shares, and the addresses at which it can be reached."""

import contextlib
import errno
import socket

from golfsite.environment import bracketed
from golfsite.errors import SetupError

# Room for everyone to reconnect at once after a restart. The system may cap it lower.
BACKLOG = 4096
MAX_OPEN_FILES = 1_048_576


def bind(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return socket.create_server(
        (host, port), family=family, backlog=BACKLOG, dualstack_ipv6=host == "::"
    )


def listen(host: str, port: int) -> socket.socket:
    try:
        return bind(host, port)
    except (OSError, ValueError, TypeError) as error:
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            problem = f"Port {port} is already in use. Choose another with --port (make: PORT=)."
        elif code == errno.EACCES:
            problem = f"This user may not listen on port {port}. Choose another with --port."
        else:
            problem = explain_host(host)
        raise SetupError(problem) from None


def explain_host(host: str) -> str:
    return f"Cannot listen on --host {host}: it is not an address of this machine."


def addresses(listener: socket.socket) -> list[str]:
    """What to type into a browser: here first, then from elsewhere on the network."""
    host, port = listener.getsockname()[:2]
    hosts = ["127.0.0.1", *_network_addresses()] if host in ("0.0.0.0", "::") else [host]
    return [f"http://{bracketed(host)}:{port}/" for host in hosts]


def _network_addresses() -> list[str]:
    import psutil

    return [
        entry.address
        for entries in psutil.net_if_addrs().values()
        for entry in entries
        if entry.family == socket.AF_INET and not entry.address.startswith(("127.", "169.254."))
    ]


def raise_open_files_limit() -> int:
    """Each socket is a file, and the usual soft limit is 1,024 (256 on macOS)."""
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS reports no hard limit, yet refuses large values.
    for wanted in (hard, MAX_OPEN_FILES, 65536, 24576, 10240):
        if soft < wanted <= MAX_OPEN_FILES:
            with contextlib.suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                return wanted
    return soft
