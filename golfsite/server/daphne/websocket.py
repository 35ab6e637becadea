"""WebSockets: small frames, a bounded queue each way, and pings that find dead peers."""

import asyncio
import contextlib
import random
import socket
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

MAX_FRAME_BYTES = 4096
MAX_WAITING_FRAMES = 32
# Autobahn parses a frame in two steps: its header, then its payload.
MAX_PARSE_STEPS = 2 * MAX_WAITING_FRAMES
FLOOD_PAUSE_SECONDS = 0.05
# The kernel would otherwise hold megabytes for a client that never reads.
KERNEL_SEND_BYTES = 64 * 1024
# One quiet spell earns a ping and a second ends the socket, so a dead one lasts under three.
QUIET_SECONDS = (15.0, 18.0)
TOO_BIG = 1009
SERVICE_RESTART = 1012


class GuardedSocket(WebSocketProtocol):
    # Autobahn copies its options onto every socket, and pretty-prints them for a log line that is
    # off. Here the class holds them, once.
    CONFIG_ATTRS = ()

    heard = True
    pinged = False
    _watchdog: asyncio.TimerHandle | None = None
    _paused = False

    @classmethod
    def adopt_options(cls, factory: Any) -> None:
        factory.setProtocolOptions(failByDrop=False)  # tell the client why, with a close code
        for name in WebSocketProtocol.CONFIG_ATTRS:
            value = getattr(factory, name)
            setattr(cls, name, staticmethod(value) if callable(value) else value)
        factory.protocol = cls

    def connectionMade(self) -> None:
        super().connectionMade()
        # The place of producer is still held by the HTTP channel that began the handshake.
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, True)
        with contextlib.suppress(OSError):
            self.transport.getHandle().setsockopt(
                socket.SOL_SOCKET, socket.SO_SNDBUF, KERNEL_SEND_BYTES
            )
        self._watch()

    def failHandshake(self, reason: str, code: int = 400, responseHeaders: Any = None) -> None:
        # Autobahn refuses a malformed Origin itself. It is as foreign as any other.
        if "origin" in reason.lower():
            reason, code = "Access denied", 403
        super().failHandshake(reason, code, responseHeaders)

    def onOpen(self) -> None:
        # Copies of the handshake, which nothing reads again.
        self.request.headers = {}
        self.http_headers = self.http_request_data = self.http_response_data = None

    def connectionLost(self, reason: Any) -> None:
        if self._watchdog:
            self._watchdog.cancel()
        super().connectionLost(reason)
        # Its futures point back at it, which would keep it until a full garbage collection.
        self.is_open = self.is_closed = self._watchdog = None

    def onClose(self, wasClean: bool, code: int | None, reason: str | None) -> None:
        if hasattr(self, "server"):  # not so after a malformed handshake
            super().onClose(wasClean, code, reason)

    # Reading

    def dataReceived(self, data: bytes) -> None:
        self.heard = True
        if self.state == self.STATE_CONNECTING and hasattr(self, "server"):
            # A client must wait for the handshake's answer, and Autobahn would buffer for ever.
            self.dropConnection(abort=True)
            return
        self._dataReceived(data)

    def onMessageFrameBegin(self, length: int) -> None:
        super().onMessageFrameBegin(length)
        if self.message_data_total_length > MAX_FRAME_BYTES and not self.failedByMe:
            self._fail_connection(TOO_BIG, f"A frame may hold at most {MAX_FRAME_BYTES} bytes.")

    def consumeData(self) -> None:
        """Parse a few frames. The rest of a flood waits, in the sender's own buffers."""
        if self.state not in (self.STATE_OPEN, self.STATE_CLOSING):
            super().consumeData()
            return
        if self._paused:
            return
        for _ in range(MAX_PARSE_STEPS):
            if self.application_queue.qsize() >= MAX_WAITING_FRAMES:
                break
            if not self.processData() or self.state == self.STATE_CLOSED:
                return
        self._paused = True
        self.transport.pauseProducing()
        asyncio.get_running_loop().call_later(FLOOD_PAUSE_SECONDS, self._read_on)

    def _read_on(self) -> None:
        self._paused = False
        if self.state == self.STATE_CLOSED:
            return
        self.heard = True
        self.consumeData()
        if not self._paused:
            self.transport.resumeProducing()

    # Writing

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        """Write at once when nothing is waiting, which spares a turn of the event loop."""
        transport = self.transport
        if transport.connected and not (transport.dataBuffer or transport._tempDataLen):
            sent = transport.writeSomeData(data)
            # On an error, Twisted meets it again when it writes, and closes the socket.
            data = data[sent:] if isinstance(sent, int) else data
        if data:
            transport.write(data)

    def serverSend(self, content: str | bytes, binary: bool = False) -> None:
        # The application hears of a close a moment after it begins, and may still be replying.
        if self.state in (self.STATE_CONNECTING, self.STATE_OPEN):
            super().serverSend(content, binary)

    def pauseProducing(self) -> None:
        """Called with 64 KB unsent, on top of the kernel's: the client is not reading."""
        self.dropConnection(abort=True)

    def resumeProducing(self) -> None:
        """Never paused, so there is nothing to resume."""

    def stopProducing(self) -> None:
        """The application hears of the end from `onClose`."""

    # Closing

    def close_for_restart(self) -> None:
        if self.state == self.STATE_OPEN:
            self.sendCloseFrame(code=SERVICE_RESTART)
        else:
            self.dropConnection(abort=True)

    def _watch(self) -> None:
        # A timer each, at random, because a sweep of 10,000 sockets would stall them all.
        delay = random.uniform(*QUIET_SECONDS)
        self._watchdog = asyncio.get_running_loop().call_later(delay, self._check_pulse)

    def _check_pulse(self) -> None:
        if self.state != self.STATE_OPEN or (self.pinged and not self.heard):
            self.transport.abortConnection()
            return
        self.pinged, self.heard = not self.heard, False
        if self.pinged:
            self.sendPing()
        self._watch()
