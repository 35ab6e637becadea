"""Players who deal, play to the end and deal again."""

import asyncio
import random
from typing import Self

import psutil
from django.core.signing import TimestampSigner

from benchmarks.players.connection import Connection, command
from benchmarks.players.replay import Replay, board_of, require
from game.engine.rules import DAILY_RULES
from tests.support.site import SECRET_KEY

ARRIVALS_AT_ONCE = 32
# Asking the site for each cookie would take longer than the measurement itself.
_COOKIES = TimestampSigner(
    key=SECRET_KEY, salt="django.contrib.sessions.backends.signed_cookies", fallback_keys=[]
)


def cpu_seconds(process: psutil.Process) -> float:
    times = process.cpu_times()
    return times.user + times.system


class Bot:
    def __init__(
        self, player_id: str, connection: Connection, replay: Replay, generator: random.Random
    ) -> None:
        self.player_id = player_id
        self.connection = connection
        self.replay = replay
        self.generator = generator
        # One command in flight, as in the site's own client.
        self.turn = asyncio.Lock()

    @classmethod
    async def arrive(cls, url: str, generator: random.Random, first: str = "open") -> Self:
        player_id = generator.randbytes(16).hex()
        cookie = _COOKIES.sign_object({"format": 1, "player": player_id})
        connection = await Connection.open(url, f"golf_player={cookie}")
        reply = await connection.ask(command(first, rules=generator.choice(DAILY_RULES)))
        return cls(player_id, connection, Replay(board_of(reply)), generator)

    async def act(self, action: str) -> None:
        self.replay.confirm(
            action, board_of(await self.connection.ask(self.replay.command(action)))
        )

    async def deal(self) -> None:
        deal = str(self.generator.randrange(1, 10**20))
        reply = await self.connection.ask(command("new", rules=self.replay.rules, deal=deal))
        self.replay = Replay(board_of(reply))

    async def move(self) -> None:
        """One move, with a new deal first if the game is over."""
        async with self.turn:
            if self.replay.is_over:
                await self.deal()
            await self.act(self.replay.sensible_move(self.generator))

    async def finish(self) -> None:
        while not self.replay.is_over:
            await self.move()

    async def ask_for_hint(self) -> None:
        reply = await self.connection.ask(self.replay.command("hint"))
        require(reply["type"], "hint", f"The type of {reply}")
        self.replay.history.after(reply["move"])  # raises unless it is legal


async def gather_bots(
    url: str, count: int, generator: random.Random, first: str = "open"
) -> list[Bot]:
    """New players, each with a socket and a game: `first` is `open` or `daily`."""
    door = asyncio.Semaphore(ARRIVALS_AT_ONCE)

    async def arrive() -> Bot:
        async with door:
            bot = await Bot.arrive(url, generator, first)
            await bot.move()
            return bot

    return await asyncio.gather(*(arrive() for _ in range(count)))


def dismiss(bots: list[Bot]) -> None:
    for bot in bots:
        bot.connection.drop()
