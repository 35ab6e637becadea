"""How long to wait before restarting a process."""

import time
from collections.abc import Callable

FIRST_DELAY = 0.25
MAX_DELAY = 10.0
STABLE_SECONDS = 10.0


class Backoff:
    """No wait after a single failure, then a doubling one until the process stays up."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._next_delay = 0.0
        self._not_before = 0.0
        self._ready_since: float | None = None

    def record_ready(self) -> None:
        if self._ready_since is None:
            self._ready_since = self._clock()

    def record_failure(self) -> None:
        now = self._clock()
        if self._ready_since is not None and now - self._ready_since >= STABLE_SECONDS:
            self._next_delay = 0.0
        self._not_before, self._ready_since = now + self._next_delay, None
        self._next_delay = min(MAX_DELAY, self._next_delay * 2 or FIRST_DELAY)

    def is_over(self) -> bool:
        return self._clock() >= self._not_before
