"""HTTP requests: bounded bodies, and no piling up of answers that nobody reads."""

import asyncio
import json
from functools import partial
from http import HTTPStatus
from typing import Any
from weakref import WeakSet

from daphne.http_protocol import HTTPFactory, WebRequest
from django.conf import settings

from game.model.limits import IMPORT_BYTES

# Longer than proxies keep an idle connection (60 s in nginx), so that they are the ones to close.
IDLE_SECONDS = 75
LINGER_SECONDS = 2
IMPORT_PATH = b"/api/import/"

# The imports whose bodies this process holds. Together they may be as large as one.
_imports: WeakSet["GuardedRequest"] = WeakSet()


class GuardedRequest(WebRequest):
    """Twisted takes in a whole body, of any size, before Django can refuse it."""

    refused = False

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0)  # in memory, never in a temporary file
        if self.channel._path == IMPORT_PATH:
            _imports.add(self)
        self._check_size(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self._check_size(self.content.tell() + len(data))
        if not self.refused:
            super().handleContentChunk(data)

    def _check_size(self, size: int) -> None:
        limit = IMPORT_BYTES if self in _imports else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if size > limit:
            most = f"{limit >> 20} MB" if limit >> 20 else f"{limit >> 10} KB"
            message = f"That is too large: the limit is {most}."
            self._refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "bad_message", message)
        elif self in _imports and size + sum(e.held for e in _imports if e is not self) > limit:
            message = "Another large file is being imported. Try again in a moment."
            self._refuse(HTTPStatus.SERVICE_UNAVAILABLE, "unavailable", message)

    @property
    def held(self) -> int:
        content = getattr(self, "content", None)
        return 0 if content is None or content.closed else int(content.tell())

    def _refuse(self, status: HTTPStatus, code: str, message: str) -> None:
        if self.refused:
            return
        self.refused, transport = True, self.channel.transport
        body = json.dumps({"code": code, "message": message})
        transport.write(
            f"HTTP/1.1 {status.value} {status.phrase}\r\nConnection: close\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        # Closing at once, with the body still arriving, would reset the connection and lose the
        # answer.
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
