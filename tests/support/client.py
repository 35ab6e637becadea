"""A player without a browser: the real cookie, the JSON routes and real sockets. Synchronous."""

import json
import secrets
import time
import urllib.error
import urllib.request
from dataclasses import dataclass
from email.message import Message
from http.cookies import SimpleCookie
from typing import Any

from websockets.sync.client import connect

from game.engine.cards import rank_of
from game.engine.rules import Rules
from tests.support.site import Site

COOKIE = "golf_player"
# Long enough for the solver's first compile on a busy machine.
PATIENCE_SECONDS = 240

_opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@dataclass
class Page:
    status: int
    headers: Message
    text: str

    def json(self):
        return json.loads(self.text)


class Player:
    """`Player(site)` visits once to get a cookie. `cookie` makes it a known player instead."""

    def __init__(self, site: Site, cookie: str | None = None) -> None:
        self.site = site
        self.cookies = {COOKIE: cookie} if cookie else {}
        if not cookie:
            self.get("/stats/")

    @property
    def cookie(self):
        return self.cookies[COOKIE]

    def on(self, site):
        """The same player at another process or machine."""
        return Player(site, self.cookie)

    def get(self, path):
        return self._request(path)

    def json(self, path: str) -> Any:
        page = self.get(path)
        assert page.status == 200, page.text
        return page.json()

    def post(self, path, body=None, *, csrf=True):
        if "csrftoken" not in self.cookies:
            self.get("/stats/")
        headers = {"Content-Type": "application/json", "Origin": self.site.url}
        if csrf:
            headers["X-CSRFToken"] = self.cookies["csrftoken"]
        data = body if isinstance(body, bytes) else json.dumps(body or {}).encode()
        return self._request(path, data, headers)

    def stats(self, rules="classic"):
        return self.json("/api/stats/")[rules]

    def socket(self, origin: str | None = None) -> Any:
        headers = {"Cookie": self._cookie_header()}
        return Socket(self.site.socket_url, origin or self.site.url, headers)

    def _cookie_header(self):
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items() if value)

    def _request(self, path, data=None, headers=None):
        headers = {"Cookie": self._cookie_header(), **(headers or {})}
        request = urllib.request.Request(self.site.url + path, data, headers)
        try:
            response = _opener.open(request, timeout=PATIENCE_SECONDS)
        except urllib.error.HTTPError as error:
            response = error
        with response:
            for line in response.headers.get_all("Set-Cookie") or []:
                self.cookies |= {name: each.value for name, each in SimpleCookie(line).items()}
            return Page(response.status, response.headers, response.read().decode())


class Socket:
    """`board` is the last board that came in a reply; `frames` is all the text received."""

    def __init__(self, url, origin, headers):
        self._opening = connect(
            url, origin=origin, additional_headers=headers, proxy=None, max_queue=None
        )
        self.connection = self._opening.__enter__()
        self.board = None
        self.frames = []
        self._unread = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self.connection.close()

    def send(self, kind, **fields):
        """Returns the command's id."""
        command = {"type": kind, "id": secrets.token_hex(6), **fields}
        self.connection.send(json.dumps(command))
        return command["id"]

    def next(self, wanted, timeout=PATIENCE_SECONDS):
        """The first unread frame that `wanted` accepts."""
        deadline, index = time.monotonic() + timeout, 0
        while True:
            if index == len(self._unread):
                self.frames.append(self.connection.recv(max(deadline - time.monotonic(), 0)))
                self._unread.append(json.loads(self.frames[-1]))
            if wanted(self._unread[index]):
                return self._unread.pop(index)
            index += 1

    def reply(self, command_id):
        reply = self.next(lambda frame: frame["re"] == command_id)
        if reply["type"] == "board":
            self.board = reply["board"]
        return reply

    def push(self, kind, where=lambda _: True, timeout=60):
        return self.next(
            lambda frame: frame["re"] is None and frame["type"] == kind and where(frame), timeout
        )

    def ask(self, kind, **fields):
        """The reply, even if it is an error."""
        return self.reply(self.send(kind, **fields))

    def do(self, kind, **fields):
        """The reply, which must be no error. A board is returned bare."""
        reply = self.ask(kind, **fields)
        assert reply["type"] != "error", reply
        return reply["board"] if reply["type"] == "board" else reply

    @property
    def turn(self):
        return {"game": self.board["game"], "version": self.board["version"]}

    def act(self, kind, **fields):
        """`do`, on the present game and version."""
        return self.do(kind, **self.turn, **fields)

    def refusal(self, kind, **fields):
        """The code of the error that a command on the present game and version must get."""
        reply = self.ask(kind, **{**(self.turn if self.board else {}), **fields})
        assert reply["type"] == "error", reply
        return reply["code"]

    def move(self, *moves):
        for move in moves:
            self.act("draw") if move == "draw" else self.act("play", card=move)
        return self.board

    def play_greedily(self):
        """The leftmost legal card, or else a draw, to the end."""
        while self.board["status"] == "playing":
            self.move(next(iter(playable(self.board)), "draw"))
        return self.board

    def play_by_hints(self):
        """Returns the moves made. It wins any daily, off the clean board."""
        moves = []
        while self.board["status"] == "playing":
            moves.append(self.act("hint")["move"])
            self.move(moves[-1])
        return moves


def playable(board: dict[str, Any]) -> list[str]:
    rules, top = Rules(board["rules"]), rank_of(board["waste"])
    exposed = [column[-1] for column in board["columns"] if column]
    return [card for card in exposed if rules.can_play(rank_of(card), top)]
