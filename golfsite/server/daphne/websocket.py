"""WebSockets: small frames, a bounded queue each way, and pings that find dead peers."""

import asyncio
import contextlib
import logging
import random
import socket
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

logger = logging.getLogger("golfsite.worker")

MAX_FRAME_BYTES = 4096
MAX_WAITING_FRAMES = 32
# Autobahn parses a frame in two steps: its header, then its payload.
MAX_PARSE_STEPS = 2 * MAX_WAITING_FRAMES
FLOOD_PAUSE_SECONDS = 0.05
# The kernel would otherwise hold megabytes for a client that never reads.
KERNEL_SEND_BYTES = 64 * 1024
# A client is dropped if the send buffer stays full for so long, or while so much more is queued.
FULL_BUFFER_SECONDS = 30
MAX_BACKLOG_BYTES = 1024 * 1024
# A socket is pinged after one silent period and dropped after the next: within three in all.
QUIET_SECONDS = (15.0, 18.0)
TOO_BIG = 1009
SERVICE_RESTART = 1012


class GuardedSocket(WebSocketProtocol):
    _has_received = True
    _has_pinged = False
    _idle_timer: asyncio.TimerHandle | None = None
    _paused = False
    _full_buffer_timer: asyncio.TimerHandle | None = None
    _backlog_bytes = 0

    def connectionMade(self) -> None:
        super().connectionMade()
        # Replace the HTTP channel as the producer, to get `pauseProducing` when writes back up.
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, True)
        with contextlib.suppress(OSError):
            self.transport.getHandle().setsockopt(
                socket.SOL_SOCKET, socket.SO_SNDBUF, KERNEL_SEND_BYTES
            )
        self._start_idle_timer()

    def failHandshake(self, reason: str, code: int = 400, responseHeaders: Any = None) -> None:
        # Autobahn answers a malformed Origin with 400. Every refused Origin should get 403.
        if "origin" in reason.lower():
            reason, code = "Access denied", 403
        super().failHandshake(reason, code, responseHeaders)

    def connectionLost(self, reason: Any) -> None:
        if self._idle_timer:
            self._idle_timer.cancel()
        self.resumeProducing()
        super().connectionLost(reason)

    def onClose(self, wasClean: bool, code: int | None, reason: str | None) -> None:
        if hasattr(self, "server"):  # Daphne sets it only after a valid handshake
            super().onClose(wasClean, code, reason)

    # Reading

    def dataReceived(self, data: bytes) -> None:
        self._has_received = True
        if self.state == self.STATE_CONNECTING and hasattr(self, "server"):
            # A client must wait for the handshake's answer, and Autobahn would buffer for ever.
            self.dropConnection(abort=True)
            return
        super().dataReceived(data)

    def onMessageFrameBegin(self, length: int) -> None:
        # Autobahn's own size limits would also apply to what the server sends.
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
        asyncio.get_running_loop().call_later(FLOOD_PAUSE_SECONDS, self._resume_reading)

    def _resume_reading(self) -> None:
        self._paused = False
        if self.state == self.STATE_CLOSED:
            return
        self._has_received = True
        self.consumeData()
        if not self._paused:
            self.transport.resumeProducing()

    # Writing

    def serverSend(self, content: str | bytes, binary: bool = False) -> None:
        # The application hears of a close a moment after it begins, and may still be replying.
        if self.state in (self.STATE_CONNECTING, self.STATE_OPEN):
            super().serverSend(content, binary)
        if self.state == self.STATE_OPEN and not self.transport.disconnecting:
            # Twisted would wait for the event loop's next iteration. It still does after a failure.
            self.transport.doWrite()

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        # Every frame passes here, the answers to pings among them.
        if self._full_buffer_timer:
            self._backlog_bytes += len(data)
        if self._backlog_bytes > MAX_BACKLOG_BYTES:
            self._drop_slow_reader()
        else:
            super().sendData(data, sync, chopsize)

    def pauseProducing(self) -> None:
        """Called with 64 KB unsent. One large frame does that before the client can read a byte."""
        self._full_buffer_timer = self._full_buffer_timer or asyncio.get_running_loop().call_later(
            FULL_BUFFER_SECONDS, self._drop_slow_reader
        )

    def resumeProducing(self) -> None:
        """Called once the buffer is empty."""
        if self._full_buffer_timer:
            self._full_buffer_timer.cancel()
        self._full_buffer_timer, self._backlog_bytes = None, 0

    def _drop_slow_reader(self) -> None:
        if self.state != self.STATE_CLOSED:
            logger.info("Dropped a socket whose client was not reading")
            self.dropConnection(abort=True)

    def stopProducing(self) -> None:
        """The application hears of the end from `onClose`."""

    # Closing

    def close_for_restart(self) -> None:
        if self.state == self.STATE_OPEN:
            self.sendCloseFrame(code=SERVICE_RESTART)
        else:
            self.dropConnection(abort=True)

    def _start_idle_timer(self) -> None:
        # A timer for each socket, with jitter: checking 10,000 at once would stall them all.
        delay = random.uniform(*QUIET_SECONDS)
        self._idle_timer = asyncio.get_running_loop().call_later(delay, self._check_idle)

    def _check_idle(self) -> None:
        if self.state != self.STATE_OPEN or (self._has_pinged and not self._has_received):
            self.transport.abortConnection()
            return
        self._has_pinged, self._has_received = not self._has_received, False
        if self._has_pinged:
            self.sendPing()
        self._start_idle_timer()
