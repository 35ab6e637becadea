"""Routes each command to the primary of its slot in a Redis Cluster.

redis-py's cluster client borrows any connection for a command, so it cannot follow one with WAIT.
"""

import asyncio
import itertools
from contextlib import suppress
from typing import Any, Final
from urllib.parse import urlsplit

from redis import exceptions
from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from game.model.errors import UnavailableError
from game.runtime.background import SingleFlight
from game.store.primary import Primary

_SECONDS_BETWEEN_REFRESHES: Final = 0.1


class Cluster:
    def __init__(self, first: Primary) -> None:
        # Replicas too, since any of them may be the only node left to ask.
        self._nodes = {first.url: first}
        self._owners: list[Primary | None] = []
        self._refreshes: SingleFlight[None, None] = SingleFlight()

    async def execute_command(self, *command: str | bytes | int) -> Any:
        """A command is sent a second time only if the first node said that it did not run it."""
        # Any node will do for a command with no key.
        key = command[:4][-1] if command[0] in ("EVAL", "EVALSHA") else command[:2][-1]
        if not self._owners:
            await self._refreshes.result(None, self._refresh)
        try:
            if (owner := self._owners[_slot_of(key)]) is None:
                raise exceptions.ClusterDownError("No node serves that slot.")
            return await owner.execute_command(*command)
        except exceptions.AskError as redirect:
            assert owner
            target = self._node(redirect.host, redirect.port, owner)
            if isinstance(redirect, exceptions.MovedError):
                self._owners[redirect.slot_id] = target
                self._refresh_soon()
                return await target.execute_command(*command)
            asking = target.connection().send("ASKING")
            return (await asyncio.gather(asking, target.execute_command(*command)))[1]
        except (exceptions.ConnectionError, exceptions.ClusterDownError):
            self._refresh_soon()
            raise

    async def primaries(self) -> list[Primary]:
        await self._refreshes.result(None, self._refresh)
        return list(filter(None, dict.fromkeys(self._owners)))

    async def aclose(self) -> None:
        for node in list(self._nodes.values()):
            await node.aclose()

    def _refresh_soon(self) -> None:
        async def refresh() -> None:
            await asyncio.sleep(_SECONDS_BETWEEN_REFRESHES)
            await self._refresh()

        self._refreshes.start(None, refresh)

    async def _refresh(self) -> None:
        """Ask every node for the slots and take the first answer, since any may be frozen."""
        for answer in asyncio.as_completed([_slots(node) for node in self._nodes.values()]):
            asked, ranges = await answer
            if ranges:
                self._owners = self._owners_in(ranges, asked)
                return
        raise UnavailableError("redis_unavailable")

    def _owners_in(self, ranges: list[Any], asked: Primary) -> list[Primary | None]:
        owners: list[Primary | None] = [None] * REDIS_CLUSTER_HASH_SLOTS
        for low, high, *members in ranges:
            nodes = [self._node((host or b"").decode(), port, asked) for host, port, *_ in members]
            owners[low : high + 1] = nodes[:1] * (high + 1 - low)
        for owner in filter(None, set(owners)):
            keys = (f"golf:replicated:{number}" for number in itertools.count())
            owner.scratch_key = next(key for key in keys if owners[_slot_of(key)] is owner)
        return owners

    def _node(self, host: str, port: int, asked: Primary) -> Primary:
        """An empty host means that of the node which named it."""
        address = urlsplit(asked.url)
        host = host or address.hostname or ""
        login, at, _ = address.netloc.rpartition("@")
        netloc = f"{login}{at}[{host}]:{port}" if ":" in host else f"{login}{at}{host}:{port}"
        url = address._replace(netloc=netloc).geturl()
        if url not in self._nodes:
            self._nodes[url] = Primary(url)
        return self._nodes[url]


def _slot_of(key: str | bytes | int) -> int:
    return key_slot(key if isinstance(key, bytes) else str(key).encode())


async def _slots(node: Primary) -> tuple[Primary, list[Any]]:
    with suppress(exceptions.RedisError):
        return node, await node.connection().send("CLUSTER", "SLOTS")
    return node, []
