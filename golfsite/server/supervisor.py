"""Start Redis and the workers, replace whichever dies, and stop them in order."""

import logging
import signal
import socket
import sys
import time
from contextlib import ExitStack, closing
from dataclasses import dataclass, field

from django.conf import settings

from golfsite.embedded.server import EmbeddedRedis
from golfsite.errors import SetupError
from golfsite.server import listener, preflight
from golfsite.server.children import RELOAD_EXIT_CODE, Worker
from golfsite.server.exporter import Exporter

logger = logging.getLogger("golfsite.serve")

TICK_SECONDS = 0.05
STOP_SECONDS = 10
START_SECONDS = 300
HUNG_SECONDS = 60
MAX_RESTART_DELAY = 5.0


@dataclass
class Backoff:
    """Restart at once after an accident, and ever more slowly while starting itself fails."""

    delay: float = 0.0
    not_before: float = 0.0

    def record_exit(self, *, had_started: bool) -> None:
        self.delay = 0.0 if had_started else min(MAX_RESTART_DELAY, self.delay * 2 + 0.1)
        self.not_before = time.monotonic() + self.delay

    def is_over(self) -> bool:
        return time.monotonic() >= self.not_before


@dataclass
class Slot:
    worker: Worker | None = None
    backoff: Backoff = field(default_factory=Backoff)


class Supervisor:
    def __init__(self, port: socket.socket, workers: int, *, reload: bool) -> None:
        self.port = port
        self.reload = reload
        self.slots = [Slot() for _ in range(workers)]
        self.redis = EmbeddedRedis(settings.GOLF_DATA_DIR) if settings.GOLF_EMBEDDED_REDIS else None
        self.redis_backoff = Backoff()
        self.redis_was_ready = False
        self.exporter = Exporter()
        self.stopping = False
        self.announced = False

    def run(self) -> None:
        with ExitStack() as cleanup:
            if self.redis:
                cleanup.enter_context(closing(self.redis)).claim()
            preflight.run()
            cleanup.enter_context(closing(self.exporter)).start()
            if self.redis:
                self.redis.start()
            self._catch_signals()
            cleanup.callback(self._stop_workers)
            while not self.stopping:
                if self.redis:
                    self._tend_redis(self.redis)
                # While Redis is away later on, workers still serve the guide.
                if self.announced or self.redis_was_ready or not self.redis:
                    for slot in self.slots:
                        self._tend_worker(slot)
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

    def _tend_redis(self, redis: EmbeddedRedis) -> None:
        try:
            if redis.process is None:
                if self.redis_backoff.is_over():
                    redis.start()
            elif not self.redis_was_ready:
                self.redis_was_ready = redis.is_ready()
            elif not redis.is_running():
                logger.error("Redis %s; restarting it", _ending(redis.process.returncode))
                self._forget_redis(redis)
        except (SetupError, OSError) as error:
            if not self.announced:
                raise
            logger.error("%s", error)
            self._forget_redis(redis)

    def _forget_redis(self, redis: EmbeddedRedis) -> None:
        redis.stop()
        self.redis_backoff.record_exit(had_started=self.redis_was_ready)
        self.redis_was_ready = False
        self.exporter.count_restart("redis")

    def _tend_worker(self, slot: Slot) -> None:
        worker = slot.worker
        if worker is None:
            if slot.backoff.is_over():
                slot.worker = Worker(self.port, reload=self.reload)
            return
        # Counted in ticks, so that a laptop waking from sleep does not look like a hang.
        worker.listen(TICK_SECONDS)
        code = worker.process.poll()
        patience = HUNG_SECONDS if worker.is_ready else START_SECONDS
        # In development, a silent worker may be standing at a breakpoint.
        if code is None and (worker.silent_seconds < patience or settings.DEBUG):
            return
        worker.finish()
        slot.worker = None
        slot.backoff.record_exit(had_started=worker.is_ready)
        self.exporter.forget_worker(worker.process.pid)
        if not self.announced and not worker.is_ready:
            raise SetupError(f"A worker {_ending(code)} while starting. Its error is above.")
        if not (self.reload and code == RELOAD_EXIT_CODE):
            logger.error("Worker %d %s; replacing it", worker.process.pid, _ending(code))
            self.exporter.count_restart("worker")

    def _announce_when_ready(self) -> None:
        if self.announced or not all(slot.worker and slot.worker.is_ready for slot in self.slots):
            return
        self.announced = True
        here, *elsewhere = listener.addresses(self.port)
        lines = [f"Golf Solitaire is at {here}"]
        lines += [f"On your network: {address}" for address in elsewhere]
        if self.redis:
            lines.append(f"Games are kept in {self.redis.data}")
        print(*lines, "Press Ctrl-C to stop.", sep="\n", flush=True)

    def _stop_workers(self) -> None:
        self.port.close()
        workers = [slot.worker for slot in self.slots if slot.worker]
        for worker in workers:
            worker.process.terminate()
        deadline = time.monotonic() + STOP_SECONDS
        for worker in workers:
            worker.finish(deadline)


def _ending(code: int | None) -> str:
    if code is None:
        return "stopped responding"
    return f"was killed by signal {-code}" if code < 0 else f"exited with status {code}"


def serve(host: str, port: int, workers: int, *, reload: bool = False) -> None:
    if sys.platform == "win32":
        raise SetupError("On Windows, run the site inside WSL 2 or Docker.")
    listener.raise_open_files_limit()
    with listener.listen(host, port) as bound:
        Supervisor(bound, workers, reload=reload).run()
