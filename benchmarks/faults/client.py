"""Get a command to the server through a bad connection: late, twice, or from another tab."""

import asyncio
import contextlib
import random
import time
from collections import Counter
from collections.abc import Callable
from http.client import HTTPException
from typing import TypeVar

from benchmarks.players.connection import LOST, Connection, Frame, get_json, new_cookie, post_json

T = TypeVar("T")

RETRY_SECONDS = 0.1
GIVE_UP_SECONDS = 300
DROP_CHANCE = 0.01
REPEAT_CHANCE = 0.05
STALE_CHANCE = 0.02
SWITCH_CHANCE = 0.05
LONGEST_WAIT = "ms for the slowest move"


async def persist(request: Callable[[], T]) -> T:
    """Make a blocking HTTP request until it is answered."""
    deadline = time.monotonic() + GIVE_UP_SECONDS
    while True:
        try:
            return await asyncio.to_thread(request)
        except (OSError, HTTPException) as error:
            is_refusal = getattr(error, "code", 503) != 503
            if is_refusal or time.monotonic() > deadline:
                raise
            await asyncio.sleep(RETRY_SECONDS)


class FlakyClient:
    """One player's two tabs."""

    def __init__(self, url: str, generator: random.Random, tally: Counter[str]) -> None:
        self.url, self.generator, self.tally = url, generator, tally
        self.cookie = ""
        self._tabs: list[Connection | None] = [None, None]
        self._front = 0
        self._delivered: list[Frame] = []

    async def arrive(self) -> None:
        self.cookie = await persist(lambda: new_cookie(self.url))

    async def get(self, path: str) -> Frame:
        return await persist(lambda: get_json(self.url + path, self.cookie))

    async def post(self, path: str, body: Frame) -> Frame:
        return await persist(lambda: post_json(self.url + path, self.cookie, body))

    async def merge_into_new_player(self) -> None:
        """Take another device's key, and go on with its cookie or with the old one."""
        other = await persist(lambda: new_cookie(self.url))
        key = await persist(lambda: post_json(f"{self.url}/api/key/", other, {}))
        await self.post("/api/key/redeem/", key)
        self.cookie = self.generator.choice((self.cookie, other))
        self.leave()
        self.tally["merges"] += 1

    async def deliver(self, frame: Frame) -> Frame:
        """Send `frame`, with whatever mishaps the dice choose, and return its last answer."""
        roll = self.generator.random
        if roll() < SWITCH_CHANCE:
            self._front ^= 1
            self.tally["tab switches"] += 1
        if roll() < STALE_CHANCE and self._delivered:
            await self.ask(self.generator.choice(self._delivered), self._front ^ 1)
            self.tally["old commands sent again"] += 1
        if roll() < DROP_CHANCE:
            await self._send_and_vanish(frame, pause=roll() * 0.003)
        if roll() < REPEAT_CHANCE:
            _, reply = await asyncio.gather(self.ask(frame, 0), self.ask(frame, 1))
            self.tally["commands sent twice at once"] += 1
        else:
            reply = await self.ask(frame, self._front)
        self._delivered.append(frame)
        return reply

    async def ask(self, frame: Frame, tab: int = 0) -> Frame:
        """Send the same command, id and all, until Redis has had its say."""
        started = time.monotonic()
        while time.monotonic() < started + GIVE_UP_SECONDS:
            with contextlib.suppress(*LOST):
                reply = await (await self._connected(tab)).ask(frame)
                # Limits are off, so rate_limited means only that the solver is busy.
                if reply.get("code") not in ("unavailable", "rate_limited"):
                    if frame["type"] in ("play", "draw"):
                        waited_ms = round((time.monotonic() - started) * 1000)
                        self.tally[LONGEST_WAIT] = max(self.tally[LONGEST_WAIT], waited_ms)
                    return reply
            self.tally["retries"] += 1
            await asyncio.sleep(RETRY_SECONDS)
        raise AssertionError(f"The site never came back to answer {frame}")

    async def _send_and_vanish(self, frame: Frame, pause: float) -> None:
        with contextlib.suppress(*LOST):
            connection = await self._connected(self._front)
            await connection.send(frame)
            await asyncio.sleep(pause)
            connection.drop()
            self._tabs[self._front] = None
            self.tally["dropped sockets"] += 1

    async def _connected(self, tab: int) -> Connection:
        connection = self._tabs[tab]
        if connection is None or not connection.is_open:
            connection = self._tabs[tab] = await Connection.open(self.url, self.cookie)
        return connection

    def leave(self) -> None:
        for connection in filter(None, self._tabs):
            connection.drop()
        self._tabs, self._delivered = [None, None], []
