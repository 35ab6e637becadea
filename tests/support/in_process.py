"""Use cases with no server in front of them: a real Redis and solver, and a clock that stands."""

import random
import secrets
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import datetime

from game import app
from game.analysis.client import SolverClient
from game.engine.rules import Rules
from game.model.days import DAY_MS
from game.play import dealing
from game.play.dealing import Deal
from game.play.moves import make_move
from game.play.presence import SocketCaller
from game.players.ids import new_player_id
from game.players.services import Services
from game.runtime.clock import in_ms
from game.store import expiry, players
from game.store.client import RedisClient


class Clock:
    def __init__(self, moment: datetime) -> None:
        self.set(moment)

    def __call__(self):
        return self._now_ms

    def set(self, moment):
        self._now_ms = round(moment.timestamp() * 1000)

    def advance(self, span):
        self._now_ms += in_ms(span)


@dataclass
class Versioned:
    game: str
    version: int
    id: str = field(default_factory=secrets.token_hex)


@asynccontextmanager
async def open_services(redis_url, clock, solver=None):
    """All features, with repeatable deals and no rate limits."""
    redis = RedisClient([redis_url])
    try:
        yield Services(
            clock=clock,
            random=random.Random(1),
            redis=redis,
            solver=solver,
            listeners=app.LISTENERS,
            rate_limits=False,
        )
    finally:
        await redis.close()


def new_caller(services, player_id=None):
    """A new player, or another connection of a known one."""
    return SocketCaller(services, player_id or new_player_id(), "192.0.2.1")


def solver_of(caller):
    return SolverClient(caller.services.solver, caller.limiter)


async def deal(caller, number=2, rules=Rules.CLASSIC):
    return await dealing.new_game(caller, secrets.token_hex(), Deal(rules, number))


async def step(caller, game, change):
    """`await step(caller, game, History.undone)`. Returns the game as stored."""
    return await make_move(caller, Versioned(game.id, game.version), change)


async def move(caller, game, *moves):
    for each in moves:
        game = await step(caller, game, lambda history, each=each: history.after(each))
    return game


async def stored_player(caller):
    return await players.load(caller.services.redis, caller.player_id)


async def days_kept(services, key):
    """How many more days of uptime the key has before the sweep removes it. None if unlisted."""
    due_ms = await services.redis.call("ZSCORE", *expiry.locate(key))
    return due_ms and round((float(due_ms) - await services.uptime.now_ms()) / DAY_MS)
