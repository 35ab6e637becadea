"""Start Redis, the workers and Caddy, replace whichever dies, and stop them in order."""

import logging
import signal
import socket
import sys
import time
from contextlib import ExitStack, closing
from dataclasses import dataclass, field

from django.conf import settings

from game.runtime.clock import system_clock
from golfsite import cli
from golfsite.embedded.server import EmbeddedRedis
from golfsite.errors import SetupError
from golfsite.fingerprint import fingerprint
from golfsite.https.caddy import Caddy
from golfsite.https.domain import Domain
from golfsite.server import listener, preflight
from golfsite.server.backoff import Backoff
from golfsite.server.children import RELOAD_EXIT_CODE, Worker, describe_exit
from golfsite.server.exporter import Exporter
from golfsite.server.monitor import Monitor
from golfsite.server.site_record import Recorder, SiteRecord
from golfsite.server.upkeep import Upkeep
from golfsite.service.systemd import Notifier

logger = logging.getLogger("golfsite.serve")

TICK_SECONDS = 0.05
# An idle site should cost next to nothing.
SERVING_TICK_SECONDS = 0.2
STOP_SECONDS = 10
START_SECONDS = 300
HUNG_SECONDS = 60


@dataclass
class WorkerSlot:
    worker: Worker | None = None
    backoff: Backoff = field(default_factory=Backoff)


class Supervisor:
    def __init__(
        self, listening: socket.socket, workers: int, caddy: Caddy | None, *, reload: bool
    ) -> None:
        self.listening = listening
        self.reload = reload
        self.slots = [WorkerSlot() for _ in range(workers)]
        self.exporter = Exporter()
        self.caddy = caddy
        self.caddy_monitor = caddy and Monitor(caddy, self.exporter.count_restart)
        self.notifier = Notifier()
        self.recorder = Recorder(settings.GOLF_DATA_DIR)
        self.record: SiteRecord | None = None
        self.stopping = False
        self.announced = False

    def run(self) -> None:
        with ExitStack() as cleanup:
            redis = None
            if settings.GOLF_EMBEDDED_REDIS:
                redis = cleanup.enter_context(closing(EmbeddedRedis(settings.GOLF_DATA_DIR)))
                redis.lock_folder()
            if self.caddy:
                self.caddy.require_ports()
            preflight.run()
            cleanup.enter_context(closing(self.exporter)).start()
            upkeep = cleanup.enter_context(closing(Upkeep()))
            monitors = []
            if redis:
                redis.start()
                self._catch_signals()
                while not redis.is_ready():
                    if self.stopping:
                        return
                    time.sleep(TICK_SECONDS)
                upkeep.look_after(redis)
                monitors.append(Monitor(redis, self.exporter.count_restart))
            else:
                upkeep.check_external_redis()
                self._catch_signals()
            if self.caddy and self.caddy_monitor:
                cleanup.callback(self.caddy.stop)
                self.caddy.start()
                monitors.append(self.caddy_monitor)
            cleanup.callback(self.recorder.close)
            cleanup.callback(self._stop_workers)
            while not self.stopping:
                if upkeep.refusal:
                    raise upkeep.refusal
                for monitor in monitors:
                    monitor.poll(is_serving=self.announced)
                # While Redis is down, workers still serve the guide.
                for slot in self.slots:
                    self._poll_worker(slot)
                self._announce_when_ready()
                self._follow_certificate()
                time.sleep(self._tick_seconds)
        logger.info("Stopped")

    @property
    def _tick_seconds(self) -> float:
        return SERVING_TICK_SECONDS if self.announced else TICK_SECONDS

    def _catch_signals(self) -> None:
        def stop(_number: int, _frame: object) -> None:
            self.stopping = True

        signal.signal(signal.SIGINT, stop)
        signal.signal(signal.SIGTERM, stop)
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as under nohup
            signal.signal(signal.SIGHUP, stop)

    def _poll_worker(self, slot: WorkerSlot) -> None:
        worker = slot.worker
        if worker is None:
            if slot.backoff.is_over():
                slot.worker = Worker(self.listening, reload=self.reload)
            return
        # Counted in ticks, so that a laptop waking from sleep does not look like a hang.
        worker.read_heartbeats(self._tick_seconds)
        if worker.is_ready:
            slot.backoff.record_ready()
        code = worker.process.poll()
        timeout = HUNG_SECONDS if worker.is_ready else START_SECONDS
        # In development, a silent worker may be stopped at a breakpoint.
        if code is None and (worker.silent_seconds < timeout or settings.DEBUG):
            return
        worker.wait_or_kill()
        slot.worker = None
        self.exporter.forget_worker(worker.process.pid)
        if not self.announced and not worker.is_ready:
            raise SetupError(f"A worker {describe_exit(code)} while starting. Its error is above.")
        if not (self.reload and code == RELOAD_EXIT_CODE):
            slot.backoff.record_failure()
            logger.error("Worker %d %s; replacing it", worker.process.pid, describe_exit(code))
            self.exporter.count_restart("worker")

    def _announce_when_ready(self) -> None:
        if self.announced or not all(slot.worker and slot.worker.is_ready for slot in self.slots):
            return
        if self.caddy_monitor and not self.caddy_monitor.is_ready:
            return
        self.announced = True
        self.record = self._describe_site()
        self.recorder.write(self.record)
        here, *elsewhere = (
            self.record.addresses if self.caddy else listener.addresses(self.listening)
        )
        lines = [f"Golf Solitaire is at {here}"]
        lines += [f"On your network: {address}" for address in elsewhere]
        if self.caddy and not self.caddy.certificate.exists():
            lines.append("It opens there once it has a certificate, usually within a minute.")
        if settings.GOLF_EMBEDDED_REDIS:
            lines.append(f"Games are kept in {settings.GOLF_DATA_DIR}")
        if not self.notifier.address:
            lines.append(
                cli.with_full_commands("`golf status` checks on it. Press Ctrl-C to stop.")
            )
        print(*lines, sep="\n", flush=True)
        self.notifier.report_ready()

    def _describe_site(self) -> SiteRecord:
        addresses = listener.addresses(self.listening)
        public_url = self.caddy.domain.url if self.caddy else settings.GOLF_PUBLIC_URL
        return SiteRecord(
            version=cli.installed_version(),
            code_fingerprint=fingerprint(settings.GOLF_GAME_DIR),
            started_ms=system_clock(),
            addresses=[f"{public_url}/"] if public_url else addresses,
            local_url=addresses[0],
            backup_folder=str(settings.GOLF_BACKUP_DIR),
            makes_backups=settings.GOLF_AUTOMATIC_BACKUPS,
            certificate_file=str(self.caddy.certificate) if self.caddy else None,
        )

    def _follow_certificate(self) -> None:
        if self.caddy and self.caddy_monitor and self.record:
            self.caddy.report_progress()
            problem = self.caddy_monitor.problem or self.caddy.problem
            if problem != self.record.https_problem:
                self.record.https_problem = problem
                self.recorder.write(self.record)

    def _stop_workers(self) -> None:
        self.listening.close()
        workers = [slot.worker for slot in self.slots if slot.worker]
        for worker in workers:
            worker.process.terminate()
        deadline = time.monotonic() + STOP_SECONDS
        for worker in workers:
            worker.wait_or_kill(deadline)


def serve(
    host: str, port: int, workers: int, *, domain: Domain | None = None, reload: bool = False
) -> None:
    if sys.platform == "win32":
        raise SetupError("On Windows, run the site inside WSL 2 or Docker.")
    listener.raise_open_files_limit()
    with listener.listen(host, port) as bound:
        caddy = None
        if domain:
            domain.configure_workers()
            caddy = Caddy(settings.GOLF_DATA_DIR, domain, bound.getsockname()[1])
        Supervisor(bound, workers, caddy, reload=reload).run()
