"""HTTP requests: bounded bodies, and no piling up of answers that nobody reads."""

import asyncio
from functools import partial
from typing import Any

from daphne.http_protocol import HTTPFactory, WebRequest
from django.conf import settings

# Longer than proxies keep an idle connection (60 s in nginx), so that they are the ones to close.
IDLE_SECONDS = 75
LINGER_SECONDS = 2
TOO_LARGE = (
    b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\nContent-Type: text/plain\r\n"
    b"Content-Length: 27\r\n\r\nThat request is too large.\n"
)


class GuardedRequest(WebRequest):
    """Twisted takes in a whole body, of any size, before Django can refuse it."""

    refused = False

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0)  # in memory, never in a temporary file
        self._check_size(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self._check_size(self.content.tell() + len(data))
        if not self.refused:
            super().handleContentChunk(data)

    def _check_size(self, size: int) -> None:
        if size > settings.DATA_UPLOAD_MAX_MEMORY_SIZE and not self.refused:
            self.refused = True
            transport = self.channel.transport
            transport.write(TOO_LARGE)
            # Closing at once, with the body still arriving, would reset the connection and lose
            # the answer.
            transport.loseWriteConnection()
            asyncio.get_running_loop().call_later(LINGER_SECONDS, transport.abortConnection)

    def process(self) -> None:
        if self.refused:
            return
        if self.channel._waitingForTransport:
            # The client sends more requests without reading the responses, which would pile up.
            self.channel.transport.abortConnection()
            return
        super().process()


class GuardedHTTPFactory(HTTPFactory):
    def buildProtocol(self, addr: object) -> Any:
        protocol = super().buildProtocol(addr)
        # Django parses forms. Twisted would do it too, and answer a bad one with an empty page.
        protocol.requestFactory = partial(GuardedRequest, parsePOSTFormSubmission=False)
        protocol.timeOut = IDLE_SECONDS
        return protocol
