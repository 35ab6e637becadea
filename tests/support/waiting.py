import socket
import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

_given_ports: set[int] = set()


def wait_until(condition: Callable[[], T], what: str = "a condition", timeout: float = 60) -> T:
    """Poll until `condition` gives something true, and return that."""
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {timeout} s for {what}")
        time.sleep(0.02)
    return result


def free_port() -> int:
    """Never the same one twice: the kernel may offer a port again until its server starts."""
    while True:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = int(probe.getsockname()[1])
        if port not in _given_ports:
            _given_ports.add(port)
            return port
