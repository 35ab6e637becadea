"""The supervisor's slow work, in threads so that it never delays replacing a process."""

import logging
import secrets
import threading
import time
from collections.abc import Callable

import redis
from django.conf import settings

from game.runtime.clock import system_clock
from golfsite import secret_key, site_data
from golfsite.backup.automatic import AutomaticBackups
from golfsite.embedded.rewrite import ErasureWatcher, guard_log
from golfsite.embedded.server import EmbeddedRedis, answers
from golfsite.errors import SetupError
from golfsite.external.checks import Checks
from golfsite.fingerprint import fingerprint

logger = logging.getLogger("golfsite.serve")

Job = Callable[[redis.Redis, int], None]

WATCH_SECONDS = 0.25
BACKUP_CHECK_SECONDS = 20
RETRY_SECONDS = 10
BACKUP_RETRY_SECONDS = 10 * 60
STOP_SECONDS = 1


class Upkeep:
    def __init__(self) -> None:
        # Set when a check that had to wait for Redis fails. The site must then stop.
        self.refusal: SetupError | None = None
        self._stopping = threading.Event()
        self._threads: list[threading.Thread] = []

    def check_external_redis(self) -> None:
        checks = Checks(settings.REDIS_URLS)

        def keep_checking() -> None:
            try:
                while not self._stopping.wait(WATCH_SECONDS) and not checks.run():
                    pass
            except SetupError as error:
                self.refusal = error

        if not checks.run():
            self._start(keep_checking)

    def look_after(self, server: EmbeddedRedis) -> None:
        """Call once the private Redis has loaded, and before any worker writes to it."""
        with site_data.connect([server.url]) as client:
            secret_key.bind(client, secret_key.current())
            client.hsetnx(site_data.SITE_KEY, "id", secrets.token_hex(8))
            backups = AutomaticBackups(secret_key.current())
            version = fingerprint(settings.GOLF_GAME_DIR)
            if not (server.version_file.exists() and server.version_file.read_text() == version):
                if settings.GOLF_AUTOMATIC_BACKUPS and not site_data.is_empty(client):
                    with server.client() as own:
                        _attempt("The backup before this version's first write", own, backups.make)
                server.version_file.write_text(version)
        erasures = ErasureWatcher(server.aof)

        def watch(client: redis.Redis, _now_ms: int) -> None:
            guard_log(client, server.aof)
            erasures.poll(client, time.monotonic())

        self._repeat("Rewriting Redis's log", server, watch, WATCH_SECONDS, RETRY_SECONDS)
        if settings.GOLF_AUTOMATIC_BACKUPS:
            periods = BACKUP_CHECK_SECONDS, BACKUP_RETRY_SECONDS
            self._repeat("The daily backup", server, backups.make_if_due, *periods)

    def close(self) -> None:
        """A backup that is under way is abandoned. The next one deletes its draft."""
        self._stopping.set()
        for thread in self._threads:
            thread.join(STOP_SECONDS)

    def _repeat(
        self, name: str, server: EmbeddedRedis, job: Job, seconds: float, retry_seconds: float
    ) -> None:
        def repeat() -> None:
            delay = seconds
            # One client for all turns: making one costs more than a turn does.
            with server.client() as client:
                while not self._stopping.wait(delay):
                    if answers(client):
                        delay = seconds if _attempt(name, client, job) else retry_seconds

        self._start(repeat)

    def _start(self, work: Callable[[], None]) -> None:
        self._threads.append(threading.Thread(target=work, daemon=True))
        self._threads[-1].start()


def _attempt(name: str, client: redis.Redis, job: Job) -> bool:
    try:
        job(client, system_clock())
    except Exception as error:
        is_expected = isinstance(error, SetupError | OSError | redis.RedisError)
        logger.error("%s failed: %s", name, error, exc_info=not is_expected)
        return False
    return True
