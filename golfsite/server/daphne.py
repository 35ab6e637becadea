"""Daphne, set up for many quiet sockets."""

import asyncio
import socket
from collections.abc import Awaitable, Callable

from daphne.server import Server, twisted_loop  # isort: skip  (it installs the reactor)
from twisted.internet import reactor

from golfsite.edge import Application


class GuardedServer(Server):
    def __init__(self, application: Application) -> None:
        super().__init__(application, endpoints=["-"], signal_handlers=False, websocket_timeout=-1,
            websocket_max_message_size=4096, websocket_max_frame_size=4096)
        self.endpoints = []

    def run_until(self, main: Callable[[], Awaitable[None]]) -> None:
        task = asyncio.ensure_future(main(), loop=twisted_loop)
        task.add_done_callback(lambda _: reactor.crash())
        self.run()
        task.result()

    def accept_from(self, listener: socket.socket) -> None:
        listener.setblocking(False)
        self.port = reactor.adoptStreamPort(listener.fileno(), listener.family, self.http_factory)
        listener.close()

    async def close_connections(self) -> None:
        self.port.stopReading()
