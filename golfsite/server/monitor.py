"""Keep the private Redis, or Caddy, running."""

import logging
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from golfsite.errors import SetupError
from golfsite.server.backoff import Backoff
from golfsite.server.children import describe_exit

logger = logging.getLogger("golfsite.serve")


class Server(Protocol):
    name: str
    log: Path
    process: subprocess.Popen[bytes] | None

    def start(self) -> None: ...

    def is_ready(self) -> bool:
        """Raises SetupError if the process ended before it was ready."""

    def stop(self) -> None: ...


class Monitor:
    def __init__(self, server: Server, count_restart: Callable[[str], None]) -> None:
        self.is_ready = False
        # Why the server cannot be started again.
        self.problem: str | None = None
        self._server = server
        self._count_restart = count_restart
        self._backoff = Backoff()

    def poll(self, *, is_serving: bool) -> None:
        """Until the site is serving, a problem stops it. Later it is logged, and retried."""
        try:
            self._poll()
        except (SetupError, OSError) as error:
            if not is_serving:
                raise
            if str(error) != self.problem:
                self.problem = str(error)
                logger.error("%s Games must wait until %s can start.", error, self._server.name)
            self._record_failure()

    def _poll(self) -> None:
        server = self._server
        if server.process is None:
            if self._backoff.is_over():
                server.start()
                self._count_restart(server.name.lower())
        elif not self.is_ready:
            self.is_ready = server.is_ready()
            if self.is_ready:
                self._backoff.record_ready()
                if self.problem:
                    self.problem = None
                    logger.warning("%s is running again", server.name)
        elif server.process.poll() is not None:
            ending = describe_exit(server.process.returncode)
            logger.error("%s %s; restarting it. Its log is %s", server.name, ending, server.log)
            self._record_failure()

    def _record_failure(self) -> None:
        self._server.stop()
        self._backoff.record_failure()
        self.is_ready = False
