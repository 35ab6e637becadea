"""Times are whole milliseconds, as Redis and JavaScript count them."""

import time
from collections.abc import Callable
from datetime import timedelta
from typing import TypeAlias

# Returns the Unix time.
Clock: TypeAlias = Callable[[], int]


def system_clock() -> int:
    return time.time_ns() // 1_000_000


def in_ms(span: timedelta) -> int:
    return span // timedelta(milliseconds=1)
