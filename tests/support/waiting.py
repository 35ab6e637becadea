import atexit
import socket
import time
from collections.abc import Callable
from contextlib import ExitStack
from typing import TypeVar

T = TypeVar("T")

_reservations = ExitStack()
atexit.register(_reservations.close)


def wait_until(condition: Callable[[], T], what: str = "a condition", timeout: float = 60) -> T:
    """Poll until `condition` gives something true, and return that."""
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {timeout} s for {what}")
        time.sleep(0.02)
    return result


def free_port() -> int:
    """A port that the kernel gives to no other process or connection while this process lives.

    A socket that never listens holds it. A server can still take it by number, with SO_REUSEADDR.
    """
    holder = _reservations.enter_context(socket.socket())
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    # On macOS, two sockets share a port only if their addresses differ.
    holder.bind(("", 0))
    return int(holder.getsockname()[1])
