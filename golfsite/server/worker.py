"""One web process: `python -m golfsite.server.worker LISTENER_FD HEARTBEAT_FD [--reload]`."""

import argparse
import asyncio
import contextlib
import gc
import logging
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Awaitable, Callable

from golfsite.scopes import Application
from golfsite.server.children import RELOAD_EXIT_CODE
from golfsite.server.garbage import collect_in_small_steps

Hook = Callable[[], Awaitable[None]]

logger = logging.getLogger("golfsite.worker")

STOP_SECONDS = 5


def use_uvloop() -> None:
    """Call before anything imports Daphne, which makes its event loop as it loads."""
    import uvloop

    asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())


def run(application: Application, listener: socket.socket, start: Hook, stop: Hook) -> None:
    """Serve until SIGTERM. `start` runs before the first connection, `stop` after the last."""
    from golfsite.server.daphne.server import GuardedServer

    server = GuardedServer(application)
    stopping = asyncio.Event()

    async def serve() -> None:
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stopping.set)
        await start()
        collector = asyncio.create_task(collect_in_small_steps())
        server.accept_from(listener)
        await stopping.wait()
        collector.cancel()
        await server.close_connections()
        await stop()

    server.run_until(serve)


async def _send_heartbeats(heartbeat: socket.socket) -> None:
    with contextlib.suppress(OSError):
        while True:
            heartbeat.send(b".", socket.MSG_DONTWAIT)
            await asyncio.sleep(1)


def _end_with_supervisor(heartbeat: socket.socket) -> None:
    with contextlib.suppress(OSError):
        heartbeat.recv(1)
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(STOP_SECONDS)
    os.killpg(os.getpid(), signal.SIGKILL)


def _end_when_code_changes(changed: threading.Event) -> None:
    from django.utils import autoreload

    try:
        autoreload.get_reloader().run(threading.main_thread())
    except SystemExit:
        logger.info("The code changed; reloading")
        changed.set()
        os.kill(os.getpid(), signal.SIGTERM)


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("listener", type=int)
    parser.add_argument("heartbeat", type=int)
    parser.add_argument("--reload", action="store_true")
    options = parser.parse_args()
    listener, heartbeat = (
        socket.socket(fileno=options.listener),
        socket.socket(fileno=options.heartbeat),
    )
    listener.set_inheritable(False)
    heartbeat.set_inheritable(False)
    threading.Thread(target=_end_with_supervisor, args=[heartbeat], daemon=True).start()

    # Imports make little garbage. `collect_in_small_steps` turns the collector on again.
    gc.disable()
    use_uvloop()
    from golfsite.asgi import application  # isort: skip  (it sets Django up)
    from django.urls import get_resolver

    from game import lifecycle

    # Load the views now: a broken one stops the start, and no visitor waits for the imports.
    _ = get_resolver().url_patterns
    changed = threading.Event()
    tasks: list[asyncio.Task[None]] = []

    async def start() -> None:
        await lifecycle.start()
        tasks.append(asyncio.create_task(_send_heartbeats(heartbeat)))
        if options.reload:
            threading.Thread(target=_end_when_code_changes, args=[changed], daemon=True).start()

    run(application, listener, start, lifecycle.stop)
    sys.exit(RELOAD_EXIT_CODE if changed.is_set() else 0)


if __name__ == "__main__":
    main()
