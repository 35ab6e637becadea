"""Prometheus metrics, summed over the workers and served on a port of their own."""

import os
import shutil
from pathlib import Path
from wsgiref.simple_server import WSGIServer

from django.conf import settings
from prometheus_client import CollectorRegistry, Counter, multiprocess, start_http_server

from golfsite import folders
from golfsite.errors import SetupError


class Exporter:
    """Does nothing visible unless GOLF_METRICS_ADDRESS is set."""

    def __init__(self) -> None:
        self._registry = CollectorRegistry()
        self._restarts = Counter(
            "golf_restarts", "Processes replaced after dying", ["process"], registry=self._registry
        )
        for process in ("worker", "redis", "caddy"):
            self._restarts.labels(process)
        self._server: WSGIServer | None = None
        self._folder: Path | None = None

    def start(self) -> None:
        if settings.GOLF_METRICS_ADDRESS is None:
            return
        host, port = settings.GOLF_METRICS_ADDRESS
        try:
            self._server, _ = start_http_server(port, host, self._registry)
        except OSError as error:
            raise SetupError(
                f"Cannot serve metrics on port {port} of {host} ({error.strerror}). "
                "Change GOLF_METRICS_ADDRESS."
            ) from None
        # Workers inherit the variable, and keep their figures in files there.
        self._folder = settings.GOLF_DATA_DIR / f"metrics-{port}"
        shutil.rmtree(self._folder, ignore_errors=True)
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = str(
            folders.make_writable(self._folder, "GOLF_DATA_DIR")
        )
        multiprocess.MultiProcessCollector(self._registry)

    def count_restart(self, process: str) -> None:
        self._restarts.labels(process).inc()

    def forget_worker(self, pid: int) -> None:
        """Drop a dead worker's gauges. Its counters stay in the totals."""
        if self._folder:
            multiprocess.mark_process_dead(pid)

    def close(self) -> None:
        if self._server:
            self._server.shutdown()
            self._server.server_close()
        if self._folder:
            shutil.rmtree(self._folder, ignore_errors=True)
