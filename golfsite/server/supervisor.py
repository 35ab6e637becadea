"""Start Redis and the workers, replace whichever dies, and stop them in order."""

import logging
import signal
import socket
import sys
import time
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import partial

from django.conf import settings

from golfsite.embedded.server import EmbeddedRedis
from golfsite.errors import SetupError
from golfsite.server import listener, preflight
from golfsite.server.backoff import Backoff
from golfsite.server.children import RELOAD_EXIT_CODE, Worker, describe_exit
from golfsite.server.exporter import Exporter
from golfsite.server.redis_monitor import RedisMonitor
from golfsite.server.upkeep import Upkeep

logger = logging.getLogger("golfsite.serve")

TICK_SECONDS = 0.05
STOP_SECONDS = 10
START_SECONDS = 300
HUNG_SECONDS = 60


@dataclass
class WorkerSlot:
    worker: Worker | None = None
    backoff: Backoff = field(default_factory=Backoff)


class Supervisor:
    def __init__(self, listening: socket.socket, workers: int, *, reload: bool) -> None:
        self.listening = listening
        self.reload = reload
        self.slots = [WorkerSlot() for _ in range(workers)]
        self.exporter = Exporter()
        self.redis_monitor: RedisMonitor | None = None
        self.stopping = False
        self.announced = False

    def run(self) -> None:
        with ExitStack() as cleanup:
            if settings.GOLF_EMBEDDED_REDIS:
                redis = cleanup.enter_context(closing(EmbeddedRedis(settings.GOLF_DATA_DIR)))
                redis.lock_folder()
                count_restart = partial(self.exporter.count_restart, "redis")
                self.redis_monitor = RedisMonitor(redis, count_restart)
            preflight.run()
            cleanup.enter_context(closing(self.exporter)).start()
            upkeep = cleanup.enter_context(closing(Upkeep()))
            if monitor := self.redis_monitor:
                monitor.redis.start()
                self._catch_signals()
                while not monitor.redis.is_ready():
                    if self.stopping:
                        return
                    time.sleep(TICK_SECONDS)
                upkeep.look_after(monitor.redis)
            else:
                upkeep.check_external_redis()
                self._catch_signals()
            cleanup.callback(self._stop_workers)
            while not self.stopping:
                if upkeep.refusal:
                    raise upkeep.refusal
                if monitor:
                    monitor.poll(is_serving=self.announced)
                # While Redis is down, workers still serve the guide.
                for slot in self.slots:
                    self._poll_worker(slot)
                self._announce_when_ready()
                time.sleep(TICK_SECONDS)
        logger.info("Stopped")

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
        worker.read_heartbeats(TICK_SECONDS)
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
        self.announced = True
        here, *elsewhere = listener.addresses(self.listening)
        lines = [f"Golf Solitaire is at {here}"]
        lines += [f"On your network: {address}" for address in elsewhere]
        if self.redis_monitor:
            lines.append(f"Games are kept in {self.redis_monitor.redis.data}")
        print(*lines, "Press Ctrl-C to stop.", sep="\n", flush=True)

    def _stop_workers(self) -> None:
        self.listening.close()
        workers = [slot.worker for slot in self.slots if slot.worker]
        for worker in workers:
            worker.process.terminate()
        deadline = time.monotonic() + STOP_SECONDS
        for worker in workers:
            worker.wait_or_kill(deadline)


def serve(host: str, port: int, workers: int, *, reload: bool = False) -> None:
    if sys.platform == "win32":
        raise SetupError("On Windows, run the site inside WSL 2 or Docker.")
    listener.raise_open_files_limit()
    with listener.listen(host, port) as bound:
        Supervisor(bound, workers, reload=reload).run()
