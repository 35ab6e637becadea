"""Which web processes, and so which connections, are alive.

A connection's id starts with that of its worker. Each worker renews a heartbeat key.
"""

import itertools
import secrets
from collections.abc import Collection
from typing import Final

from game.model import lifetimes
from game.runtime.clock import in_ms
from game.store import keys
from game.store.client import RedisClient

PRESUMED_DEAD_MS: Final = 15_000

_KEY_MS: Final = in_ms(lifetimes.WORKER)


def worker_of(connection_id: str) -> str:
    return connection_id.partition(".")[0]


class Worker:
    """This process."""

    def __init__(self, redis: RedisClient) -> None:
        self._redis = redis
        self.id = secrets.token_hex(4)
        self._numbers = itertools.count()
        self._connections: set[str] = set()

    def add_connection(self) -> str:
        connection_id = f"{self.id}.{next(self._numbers):x}"
        self._connections.add(connection_id)
        return connection_id

    def remove_connection(self, connection_id: str) -> None:
        self._connections.discard(connection_id)

    async def heartbeat(self) -> None:
        await self._redis.call("SET", keys.worker(self.id), "", "PX", _KEY_MS)

    async def dead_connections(self, connection_ids: Collection[str]) -> dict[str, int]:
        """Those that ended without being removed, and how many milliseconds ago at most."""
        silent_ms = {self.id: _KEY_MS}
        for worker in set(map(worker_of, connection_ids)) - {self.id}:
            # The age of the key, by Redis's clock: the machines' own clocks may disagree.
            # It is negative for a heartbeat from before the clock was put back.
            silent_ms[worker] = abs(_KEY_MS - await self._redis.call("PTTL", keys.worker(worker)))
        return {
            each: age_ms
            for each in connection_ids
            if each not in self._connections
            and (age_ms := silent_ms[worker_of(each)]) > PRESUMED_DEAD_MS
        }
