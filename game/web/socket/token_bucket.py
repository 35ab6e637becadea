"""One socket's allowance of commands, which refills steadily."""

import time

from game.model.limits import COMMAND_BURST, COMMANDS_A_SECOND


class TokenBucket:
    __slots__ = ("_checked_at", "_tokens")

    def __init__(self) -> None:
        self._tokens = float(COMMAND_BURST)
        self._checked_at = time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        refill = (now - self._checked_at) * COMMANDS_A_SECOND
        self._tokens, self._checked_at = min(self._tokens + refill, COMMAND_BURST), now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True
