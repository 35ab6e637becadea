"""What one process's use cases are handed, in place of globals."""

from collections.abc import Callable, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, TypeVar, cast

from game.analysis.pool import SolverPool
from game.runtime.clock import Clock
from game.store import keys
from game.store.client import RedisClient
from game.store.workers import Worker

if TYPE_CHECKING:
    from game.players.listener import Listener

T = TypeVar("T")


class Services:
    def __init__(
        self,
        *,
        clock: Clock,
        random: Random,
        redis: RedisClient,
        solver: SolverPool,
        listeners: Sequence["Listener"],
        rate_limits: bool,
    ) -> None:
        self.now_ms = clock
        # For deal numbers and seeds, so it must be unpredictable outside tests.
        self.random = random
        self.redis = redis
        self.solver = solver
        self.listeners = listeners
        self.rate_limits = rate_limits
        self.worker = Worker(redis)
        own_parts = (part for listener in listeners for part in listener.player_parts)
        self.player_parts = (*keys.PLAYER_PARTS, *own_parts)
        self._singletons: dict[object, Any] = {}

    def get(self, factory: Callable[["Services"], T]) -> T:
        """The process's one instance of a class that keeps state in memory."""
        if factory not in self._singletons:
            self._singletons[factory] = factory(self)
        return cast(T, self._singletons[factory])
