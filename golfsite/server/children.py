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
    """A worker writes a byte a second to its lifeline, and ends when the far end of it closes."""

    def __init__(self, listener: socket.socket, *, reload: bool) -> None:
        self._lifeline, far_end = socket.socketpair()
        self._lifeline.setblocking(False)
        descriptors = [listener.fileno(), far_end.fileno()]
        # -P: the current folder may hold some other `game` or `golfsite`.
        command = [sys.executable, "-P", "-m", "golfsite.server.worker", *map(str, descriptors)]
        with far_end:
            self.process = subprocess.Popen(
                [*command, "--reload"] if reload else command,
                env=_environment(),
                stdin=subprocess.DEVNULL,
                pass_fds=descriptors,
                start_new_session=True,
            )
        self.is_ready = False
        self.silent_seconds = 0.0

    def listen(self, elapsed: float) -> None:
        """Take in any heartbeats since the last call."""
        self.silent_seconds += elapsed
        with contextlib.suppress(BlockingIOError, ConnectionError):
            if self._lifeline.recv(4096):
                self.is_ready, self.silent_seconds = True, 0.0

    def finish(self, deadline: float = 0.0) -> None:
        """Wait for the worker until `deadline`, then end it and any solver it left behind."""
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(max(0.0, deadline - time.monotonic()))
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self._lifeline.close()


def _environment() -> dict[str, str]:
    """A checkout that was never installed must still be importable in the worker."""
    root = Path(golfsite.__file__).resolve().parent.parent
    if not (root / "manage.py").exists():
        return dict(os.environ)
    paths = filter(None, [str(root), os.environ.get("PYTHONPATH")])
    return {**os.environ, "PYTHONPATH": os.pathsep.join(paths)}
