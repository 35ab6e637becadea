"""One player's use of the solver, within their limits."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from functools import partial
from typing import NamedTuple, TypeVar

from game.analysis.pool import Priority, SolverPool
from game.engine.messages import Message
from game.model import limits
from game.model.errors import RateLimitedError
from game.store.rate_limiter import RateLimiter

A = TypeVar("A")
R = TypeVar("R")


class Progress(NamedTuple):
    """What a command is waiting for, and how many of its parts are done."""

    message: Message
    done: int = 0
    of: int = 1


class SolverClient:
    __slots__ = ("_limiter", "pool")

    def __init__(self, pool: SolverPool, limiter: RateLimiter) -> None:
        self.pool = pool
        self._limiter = limiter

    def charge(self, cost: int) -> AbstractAsyncContextManager[None]:
        """Charge for the searches in the block. A hint costs 1."""
        return self._limiter.charge(*limits.SEARCHES, cost=cost)

    async def search(
        self,
        job: Callable[[A], R],
        argument: A,
        progress: Progress,
        priority: Priority = Priority.QUICK,
    ) -> R:
        behind = self.pool.waiting_for[self._limiter.network, priority]
        work = partial(self.pool.run, job, argument, priority, behind)
        return await self.wait_for(work, progress, priority)

    async def wait_for(
        self,
        work: Callable[[], Awaitable[R]],
        progress: Progress,
        priority: Priority = Priority.LONG,
    ) -> R:
        """Wait for work that uses the solver."""
        waiting, limiter = self.pool.waiting_for, self._limiter
        # By priority, so that a school's puzzles neither delay nor refuse its hints.
        askers = player, network = limiter.player_id, (limiter.network, priority)
        if limiter.enabled and waiting[player] >= limits.SEARCHES_AT_ONCE_A_PLAYER:
            raise RateLimitedError("coach_busy_with_you")
        if limiter.enabled and waiting[network] >= limits.SEARCHES_AT_ONCE_A_NETWORK:
            raise RateLimitedError("coach_busy")
        waiting.update(askers)
        try:
            return await self._wait(work, progress)
        finally:
            for asker in askers:
                waiting[asker] -= 1
                if not waiting[asker]:
                    del waiting[asker]

    async def _wait(self, work: Callable[[], Awaitable[R]], progress: Progress) -> R:
        """A socket overrides this, to show progress and let other commands go ahead."""
        return await work()
