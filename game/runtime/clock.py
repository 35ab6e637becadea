"""Times are whole milliseconds, as Redis and JavaScript count them."""

import time
from collections.abc import Callable
from datetime import timedelta
from typing import Final, TypeAlias

# Returns the Unix time.
Clock: TypeAlias = Callable[[], int]

_MILLISECOND: Final = timedelta(milliseconds=1)


def system_clock() -> int:
    return time.time_ns() // 1_000_000


def in_ms(span: timedelta) -> int:
    return span // _MILLISECOND
