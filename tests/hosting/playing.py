"""A blocking player, whose every board is checked against its own replay of the game."""

import json
import random

from websockets.sync.client import connect

from benchmarks.players.connection import command, get_json, new_cookie
from benchmarks.players.replay import Replay, board_of
from tests.support.waiting import wait_until


def open_socket(site, cookie, **options):
    headers = {"Cookie": cookie}
    options = {"origin": site.url, "proxy": None, "open_timeout": 60, **options}
    return connect(site.socket_url, additional_headers=headers, **options)


class Player:
    def __init__(self, site, moves=3):
        self.site, self.cookie = site, new_cookie(site.url)
        self._connect()
        self.replay = Replay(board_of(self.ask(command("new", rules="classic", deal="2"))))
        for _ in range(moves):
            self.move()

    def _connect(self):
        self.socket = open_socket(self.site, self.cookie).__enter__()

    def ask(self, frame):
        self.socket.send(json.dumps(frame))
        while (reply := json.loads(self.socket.recv(120)))["re"] != frame["id"]:
            pass
        return reply

    def insist(self, frame):
        """Repeat a command for as long as Redis is away."""

        def answer():
            reply = self.ask(frame)
            return reply.get("code") != "unavailable" and reply

        return wait_until(answer, "Redis to come back")

    def next_move(self):
        action = self.replay.sensible_move(random.Random(0))
        return action, self.replay.command(action)

    def move(self):
        action, frame = self.next_move()
        self.replay.confirm(action, board_of(self.insist(frame)))

    def come_back(self, site=None):
        """Reconnect, find the game exactly as it was last confirmed, and play on."""
        self.socket.close()
        self.site = site or self.site
        self._connect()
        self.replay.check(board_of(self.insist(command("open"))))
        self.move()

    def get(self, path):
        return get_json(self.site.url + path, self.cookie)
