"""One player's use of the solver, within their limits."""

from collections import Counter
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from django.conf import settings

from game import limits
from game.refusals import RateLimitedError
from game.search import pool
from game.search.pool import Priority

A = TypeVar("A")
R = TypeVar("R")

# How many searches each player and each network is waiting for.
_waiting: Counter[str] = Counter()


class Errand:
    def __init__(self, player_id: str, network: str) -> None:
        self._player_id = player_id
        self._network = network

    async def pay(self, cost: int) -> None:
        """A hint costs 1."""
        await limits.SEARCHES.spend(self._player_id, cost)
        await limits.NETWORK_SEARCHES.spend(self._network, cost)

    async def search(
        self,
        job: Callable[[A], R],
        argument: A,
        message: str,
        priority: Priority = Priority.QUICK,
        step: tuple[int, int] = (0, 1),
    ) -> R:
        work = partial(pool.run, job, argument, priority + _waiting[self._network])
        return await self.wait_for(work, message, step)

    async def wait_for(
        self, work: Callable[[], Awaitable[R]], message: str, step: tuple[int, int] = (0, 1)
    ) -> R:
        """``step`` says how many parts of the errand are done, and how many there are."""
        if settings.GOLF_RATE_LIMITS and (
            _waiting[self._player_id] >= limits.SEARCHES_AT_ONCE_A_PLAYER
            or _waiting[self._network] >= limits.SEARCHES_AT_ONCE_A_NETWORK
        ):
            raise RateLimitedError("The coach is still on your earlier questions. One moment.")
        askers = (self._player_id, self._network)
        _waiting.update(askers)
        try:
            return await self.while_waiting(work, message, step)
        finally:
            for asker in askers:
                _waiting[asker] -= 1
                if not _waiting[asker]:
                    del _waiting[asker]

    async def while_waiting(
        self, work: Callable[[], Awaitable[R]], message: str, step: tuple[int, int]
    ) -> R:
        """A socket overrides this, to show progress and let other commands by."""
        return await work()
