"""The supervisor's handle on one worker process."""

import contextlib
import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import golfsite

RELOAD_EXIT_CODE = 3


class Worker:
    """A worker sends a byte a second on its heartbeat socket, and ends when that closes."""

    def __init__(self, listener: socket.socket, *, reload: bool) -> None:
        self._heartbeat, workers_end = socket.socketpair()
        self._heartbeat.setblocking(False)
        descriptors = [listener.fileno(), workers_end.fileno()]
        # -P: the current folder may hold some other `game` or `golfsite`.
        command = [sys.executable, "-P", "-m", "golfsite.server.worker", *map(str, descriptors)]
        with workers_end:
            self.process = subprocess.Popen(
                [*command, "--reload"] if reload else command,
                env=_environment(),
                stdin=subprocess.DEVNULL,
                pass_fds=descriptors,
                start_new_session=True,
            )
        self.is_ready = False
        self.silent_seconds = 0.0

    def read_heartbeats(self, elapsed: float) -> None:
        self.silent_seconds += elapsed
        with contextlib.suppress(BlockingIOError, ConnectionError):
            if self._heartbeat.recv(4096):
                self.is_ready, self.silent_seconds = True, 0.0

    def wait_or_kill(self, deadline: float = 0.0) -> None:
        """Wait for the worker until `deadline`, then end it and any solver it left behind."""
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(max(0.0, deadline - time.monotonic()))
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self._heartbeat.close()


def describe_exit(code: int | None) -> str:
    if code is None:
        return "stopped responding"
    if code < 0:
        return f"was killed by signal {-code} ({signal.strsignal(-code)})"
    return f"exited with status {code}"


def _environment() -> dict[str, str]:
    """A checkout that was never installed must still be importable in the worker."""
    root = Path(golfsite.__file__).resolve().parent.parent
    if not (root / "manage.py").exists():
        return dict(os.environ)
    paths = filter(None, [str(root), os.environ.get("PYTHONPATH")])
    return {**os.environ, "PYTHONPATH": os.pathsep.join(paths)}
