"""The site's own Caddy."""

import errno
import json
import logging
import socket
import subprocess
from contextlib import suppress
from pathlib import Path

import msgspec

from golfsite import folders
from golfsite.embedded.binary import CADDY, find_server
from golfsite.embedded.process import start_child, stop_child
from golfsite.errors import SetupError
from golfsite.https import certificates, config
from golfsite.https.domain import Domain
from golfsite.server import listener

logger = logging.getLogger("golfsite.serve")


class _Problem(msgspec.Struct):
    type: str = ""
    detail: str = ""


class _LogEntry(msgspec.Struct):
    msg: str = ""
    error: str = ""
    challenge_type: str = ""
    problem: _Problem | None = None
    # Caddy 2.6 has this and `error` in place of `problem`.
    problem_type: str = ""

    @property
    def challenge_error(self) -> str:
        problem = self.problem or _Problem(self.problem_type, self.error)
        return f"{problem.type} - {problem.detail}"


class Caddy:
    name = "Caddy"

    def __init__(self, data: Path, domain: Domain, site_port: int) -> None:
        self.domain = domain
        self.folder = data / "caddy"
        self.log = self.folder / "caddy.log"
        stored = certificates.folder_for(self.folder, domain.authority)
        self.certificate = stored / domain.name / f"{domain.name}.crt"
        self.process: subprocess.Popen[bytes] | None = None
        # Why the last attempt to get or renew the certificate failed.
        self.problem: str | None = None
        self._site_port = site_port
        self._log_bytes_read = 0
        self._failed_challenge: str | None = None

    def require_ports(self) -> None:
        """Caddy itself would silently share a port with another Caddy."""
        domain = self.domain
        host = domain.host or ("::" if socket.has_dualstack_ipv6() else "0.0.0.0")
        for port in (domain.http_port, domain.https_port):
            try:
                listener.bind(host, port).close()
            except OSError as error:
                raise SetupError(_explain_port(domain, port, error)) from None

    def start(self) -> None:
        """Start Caddy without waiting for it."""
        self.require_ports()
        caddy = find_server(CADDY)
        file = folders.make_writable(self.folder, "GOLF_DATA_DIR") / "caddy.json"
        file.write_text(json.dumps(config.configuration(self.domain, self._site_port, self.folder)))
        with suppress(FileNotFoundError):
            self.log.replace(self.log.with_suffix(".log.1"))
        self._log_bytes_read = 0
        # Without these, Caddy also writes in the home folder.
        homes = [f"{name}={self.folder.parent}" for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME")]
        self.process = start_child(["env", *homes, caddy, "run", "--config", file], self.log)

    def is_ready(self) -> bool:
        log = self.log.read_text(errors="replace")
        if self.process is None or self.process.poll() is not None:
            raise SetupError(f"Caddy did not start. {self.log} ends:\n{log[-500:]}")
        return "serving initial configuration" in log

    def report_progress(self) -> None:
        """Pass on what Caddy has logged about the certificate since the last call."""
        for entry in self._new_log_entries():
            if entry.msg == "challenge failed" and entry.challenge_type == "http-01":
                # Caddy also tries a challenge over TLS, whose error says less.
                self._failed_challenge = entry.challenge_error
            elif entry.msg == "could not get certificate from issuer":
                error, self._failed_challenge = self._failed_challenge or entry.error, None
                problem = certificates.explain_failure(self.domain, error)
                if problem != self.problem:
                    logger.error("No new certificate yet; the site keeps trying. %s", problem)
                self.problem = problem
            elif entry.msg.endswith(("obtained successfully", "renewed successfully")):
                self.problem = None
                logger.info("Got a certificate for %s. It renews itself.", self.domain.name)

    def stop(self) -> None:
        if self.process is not None:
            stop_child(self.process)
            self.process = None

    def _new_log_entries(self) -> list[_LogEntry]:
        entries = []
        with suppress(OSError), self.log.open("rb") as log:
            log.seek(self._log_bytes_read)
            while (line := log.readline()).endswith(b"\n"):
                self._log_bytes_read += len(line)
                with suppress(msgspec.DecodeError, UnicodeDecodeError):
                    entries.append(msgspec.json.decode(line, type=_LogEntry))
        return entries


def _explain_port(domain: Domain, port: int, error: OSError) -> str:
    other_ports = "--http-port 8080 --https-port 8443, and have the router send 80 and 443 there"
    if error.errno == errno.EADDRINUSE:
        return (
            f"Port {port} is already in use, and HTTPS needs it. Stop the program that has it "
            f"(`sudo lsof -i :{port}` names it), or add {other_ports}."
        )
    if error.errno == errno.EACCES:
        return (
            f"This user may not listen on port {port}, and HTTPS needs it. A service may: run "
            f"`golf service --domain {domain.name}`. Or add {other_ports}."
        )
    return listener.explain_host(domain.host)
