"""Keep the private Redis running."""

import logging
from collections.abc import Callable

from golfsite.embedded.server import EmbeddedRedis
from golfsite.errors import SetupError
from golfsite.server.backoff import Backoff
from golfsite.server.children import describe_exit

logger = logging.getLogger("golfsite.serve")


class RedisMonitor:
    def __init__(self, redis: EmbeddedRedis, on_restart: Callable[[], None]) -> None:
        self.redis = redis
        self.is_ready = False
        self._on_restart = on_restart
        self._backoff = Backoff()
        self._last_problem: str | None = None

    def poll(self, *, is_serving: bool) -> None:
        """Until the site is serving, a problem stops it. Later it is logged, and Redis retried."""
        try:
            self._poll()
        except (SetupError, OSError) as error:
            if not is_serving:
                raise
            if str(error) != self._last_problem:
                self._last_problem = str(error)
                logger.error("%s Games must wait until Redis can start.", error)
            self._record_failure()

    def _poll(self) -> None:
        redis = self.redis
        if redis.process is None:
            if self._backoff.is_over():
                redis.start()
                self._on_restart()
        elif not self.is_ready:
            self.is_ready = redis.is_ready()
            if self.is_ready:
                self._backoff.record_ready()
                if self._last_problem:
                    self._last_problem = None
                    logger.warning("Redis is running again")
        elif not redis.is_running():
            ending = describe_exit(redis.process.returncode)
            logger.error("Redis %s; restarting it. Its log is %s", ending, redis.log)
            self._record_failure()

    def _record_failure(self) -> None:
        self.redis.stop()
        self._backoff.record_failure()
        self.is_ready = False
