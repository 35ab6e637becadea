"""What one process's use cases are handed, in place of globals."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Protocol, TypeVar, cast

from game.analysis.pool import SolverPool
from game.runtime.clock import Clock
from game.store import keys
from game.store.client import RedisClient
from game.store.uptime import Uptime
from game.store.workers import Worker

T = TypeVar("T")


class HasPlayerParts(Protocol):
    @property
    def player_parts(self) -> tuple[str, ...]: ...


class Services:
    def __init__(
        self,
        *,
        clock: Clock,
        random: Random,
        redis: RedisClient,
        solver: SolverPool,
        listeners: Sequence[HasPlayerParts],
        rate_limits: bool,
        public_names: str = "chosen",
        works_ahead: bool = False,
    ) -> None:
        self.now_ms = clock
        # For deal numbers and seeds, so it must be unpredictable outside tests.
        self.random = random
        self.redis = redis
        self.solver = solver
        self.all_listeners = listeners
        self.rate_limits = rate_limits
        # Which names strangers see: "chosen" or "generated".
        self.public_names = public_names
        # Whether to give the solver work that nobody has asked for yet.
        self.works_ahead = works_ahead
        self.uptime = Uptime(redis, clock)
        self.worker = Worker(redis)
        own_parts = (part for listener in listeners for part in listener.player_parts)
        self.player_parts = (*keys.PLAYER_PARTS, *own_parts)
        self._singletons: dict[object, Any] = {}

    def listeners(self, interface: type[T]) -> list[T]:
        """The features' listeners that are instances of ``interface``."""
        return [each for each in self.all_listeners if isinstance(each, interface)]

    def get(self, factory: Callable[["Services"], T]) -> T:
        """The process's one instance of a class that keeps state in memory."""
        if factory not in self._singletons:
            self._singletons[factory] = factory(self)
        return cast(T, self._singletons[factory])
