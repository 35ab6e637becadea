"""The server's clock. Everything reads it as ``clock.now_ms()``, so that tests can move it."""

import time
from datetime import timedelta


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def in_ms(span: timedelta) -> int:
    return span // timedelta(milliseconds=1)
