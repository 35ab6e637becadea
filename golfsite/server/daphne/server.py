"""Daphne's server on an inherited socket, with an orderly stop."""

import asyncio
import logging
import socket
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from daphne.server import Server, twisted_loop
from twisted.internet import reactor as _reactor
from twisted.internet import tcp
from twisted.internet.main import CONNECTION_LOST
from twisted.logger import LogLevel, globalLogPublisher

from golfsite.scopes import Application, Scope
from golfsite.server.daphne.http import GuardedHTTPFactory
from golfsite.server.daphne.websocket import GuardedSocket

logger = logging.getLogger("golfsite.worker")
reactor: Any = _reactor

DRAIN_SECONDS = 3


class ResetCheckingTransport(tcp.Server):
    def doRead(self) -> Any:
        # On a reset, uvloop calls the reader once more and then forgets the socket. Were that call
        # to find data, Twisted would never hear of the reset, and its next write would raise.
        if self.socket.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR):
            return CONNECTION_LOST
        return super().doRead()


class GuardedServer(Server):
    def __init__(self, application: Application) -> None:
        super().__init__(
            application,
            # Daphne insists on an endpoint, but ours comes later, in `accept_from`.
            endpoints=["inherited"],
            signal_handlers=False,
            websocket_handshake_timeout=0,  # GuardedSocket's idle timer covers it
            # These would bound what the server sends too. GuardedSocket bounds what it takes in.
            websocket_max_message_size=0,
            websocket_max_frame_size=0,
        )
        self.endpoints: list[str] = []
        # Each running application, with the timer that cancels it once its client has gone.
        self._running: dict[asyncio.Task[None], asyncio.TimerHandle | None] = {}

    def run_until(self, main: Callable[[], Awaitable[None]]) -> None:
        task = asyncio.ensure_future(main(), loop=twisted_loop)
        task.add_done_callback(lambda _: reactor.crash())
        globalLogPublisher.addObserver(_log_failure)  # type: ignore[arg-type]
        self.run()
        task.result()

    def accept_from(self, listener: socket.socket) -> None:
        self.ws_factory.protocol = GuardedSocket
        self.ws_factory.setProtocolOptions(failByDrop=False)  # send a close code
        listener.setblocking(False)
        with listener:
            self._port = reactor.adoptStreamPort(
                listener.fileno(), listener.family, GuardedHTTPFactory(self)
            )
        self._port.transport = ResetCheckingTransport

    async def close_connections(self) -> None:
        """Tell sockets to reconnect, and give requests in progress a moment to finish."""
        self._port.stopListening()
        for protocol in list(self.connections):
            if isinstance(protocol, GuardedSocket):
                protocol.close_for_restart()
        if self._running:
            _, late = await asyncio.wait(self._running, timeout=DRAIN_SECONDS)
            for task in late:
                task.cancel()

    # Daphne visits every connection each second to find applications that have ended, which stalls
    # a full server for milliseconds. These use callbacks instead.

    def application_checker(self) -> None:
        """Replaced by `_application_ended`."""

    def timeout_checker(self) -> None:
        """Replaced by each connection's own timer."""

    def create_application(self, protocol: Any, scope: Scope) -> Any:
        queue = super().create_application(protocol, scope)
        task = self.connections[protocol]["application_instance"]
        self._running[task] = None
        task.add_done_callback(partial(self._application_ended, protocol))
        return queue

    def protocol_disconnected(self, protocol: Any) -> None:
        task = self.connections.pop(protocol, {}).get("application_instance")
        if task in self._running:
            self._running[task] = twisted_loop.call_later(
                self.application_close_timeout, task.cancel
            )

    def _application_ended(self, protocol: Any, task: asyncio.Task[None]) -> None:
        if timer := self._running.pop(task):
            timer.cancel()
        error = None if task.cancelled() else task.exception()
        if error:
            logger.error("Exception inside application", exc_info=error)
        if protocol not in self.connections:
            return
        if error:
            protocol.handle_exception(error)
        elif isinstance(protocol, GuardedSocket):
            protocol.handle_reply({"type": "websocket.close"})


def _log_failure(event: dict[str, Any]) -> None:
    """Daphne discards Twisted's log, unhandled errors and all."""
    failure = event.get("log_failure")
    if failure is not None and event["log_level"] >= LogLevel.error:
        logger.error("Error in the network layer\n%s", failure.getTraceback())
