"""A player's cookie and socket."""

import asyncio
import contextlib
import itertools
import urllib.request
from collections.abc import Callable
from typing import Any, Self

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidHandshake
from websockets.typing import Origin

Frame = dict[str, Any]

REPLY_SECONDS = 120
# Everything that a server being killed can cause.
LOST = (OSError, EOFError, ConnectionClosed, InvalidHandshake)

_ids = itertools.count()
_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def command(kind: str, **fields: object) -> Frame:
    return {"type": kind, "id": f"c{next(_ids)}", **fields}


def new_cookie(url: str) -> str:
    """As a page from the service worker's cache gets one."""
    with _direct.open(f"{url}/api/session/", timeout=REPLY_SECONDS) as response:
        cookies: list[str] = response.headers.get_all("Set-Cookie")
    return next(cookie for cookie in cookies if cookie.startswith("golf_player=")).split(";")[0]


def get_json(url: str, cookie: str) -> Frame:
    request = urllib.request.Request(url, headers={"Cookie": cookie})
    with _direct.open(request, timeout=REPLY_SECONDS) as response:
        return msgspec.json.decode(response.read(), type=Frame)


def post_json(url: str, cookie: str, body: Frame) -> Frame:
    # Any token will do, if the cookie and the header agree.
    token = "t" * 32
    headers = {
        "Cookie": f"{cookie}; csrftoken={token}",
        "X-CSRFToken": token,
        "Content-Type": "application/json",
    }
    request = urllib.request.Request(url, msgspec.json.encode(body), headers)
    with _direct.open(request, timeout=REPLY_SECONDS) as response:
        return msgspec.json.decode(response.read(), type=Frame)


class _Envelope(msgspec.Struct):
    re: str | None = None
    # An echo server answers with the command itself.
    id: str | None = None


class Connection:
    def __init__(self, socket: ClientConnection) -> None:
        self._socket = socket
        self._awaited: dict[str, asyncio.Future[Frame]] = {}
        self._reader = asyncio.create_task(self._read())
        self.on_push: Callable[[bytes], None] = lambda _: None

    @classmethod
    async def open(cls, url: str, cookie: str) -> Self:
        socket = await connect(
            url.replace("http", "ws", 1) + "/ws/play/",
            origin=Origin(url),
            additional_headers={"Cookie": cookie},
            compression=None,
            proxy=None,
            ping_interval=None,
            open_timeout=REPLY_SECONDS,
        )
        return cls(socket)

    @property
    def is_open(self) -> bool:
        return not self._reader.done()

    async def send(self, frame: Frame) -> None:
        await self._socket.send(msgspec.json.encode(frame), text=True)

    async def ask(self, frame: Frame) -> Frame:
        reply = self._awaited[frame["id"]] = asyncio.Future[Frame]()
        try:
            await self.send(frame)
            async with asyncio.timeout(REPLY_SECONDS):
                return await reply
        except TimeoutError:
            # Not one of LOST: an open socket that never answers is a fault.
            raise AssertionError(f"No reply to {frame}") from None
        finally:
            if reply.done() and not reply.cancelled():
                reply.exception()
            self._awaited.pop(frame["id"], None)

    def drop(self) -> None:
        """Vanish without a closing handshake, as a phone in a tunnel does."""
        self._socket.transport.abort()

    async def _read(self) -> None:
        with contextlib.suppress(ConnectionClosed):
            while True:
                text = await self._socket.recv(decode=False)
                envelope = msgspec.json.decode(text, type=_Envelope)
                if (answers := envelope.re or envelope.id) is None:
                    self.on_push(text)
                elif (reply := self._awaited.pop(answers, None)) and not reply.done():
                    reply.set_result(msgspec.json.decode(text))
        for reply in self._awaited.values():
            if not reply.done():
                reply.set_exception(ConnectionResetError())
