"""Optimistic transactions on one player's data.

A change reads from a cache, so one that needs nothing new costs one round trip: the commit. If
anything that it read has changed, it runs again on what Redis holds.
"""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Final, TypeVar

from game.engine.errors import MessageError
from game.model.access import Access, Credential
from game.model.errors import ErasedError, InternalError, RefusalError, UnavailableError
from game.model.game import Game
from game.model.player import Player
from game.runtime.clock import Clock
from game.store import codec, erasures, keys, players
from game.store.client import RedisClient
from game.store.commit import Address, Command, compare_and_set
from game.store.rate_limiter import RateLimiter
from game.store.read_cache import ReadCache
from game.store.transaction import Transaction
from game.store.uptime import Uptime

T = TypeVar("T")

_ATTEMPTS: Final = 50


class PlayerStore:
    __slots__ = (
        "_access",
        "_cache",
        "_clock",
        "_connection_id",
        "_limiter",
        "_parts",
        "_player_id",
        "_redis",
        "_uptime",
        "credential",
    )

    def __init__(
        self,
        redis: RedisClient,
        clock: Clock,
        uptime: Uptime,
        limiter: RateLimiter,
        player_parts: Sequence[str],
        connection_id: str,
    ) -> None:
        self._redis = redis
        self._clock = clock
        self._uptime = uptime
        self._limiter = limiter
        self._parts = player_parts
        self._player_id = limiter.player_id
        self._connection_id = connection_id
        self._cache = ReadCache(redis)
        # The cookie that commits are made for. None if the site itself makes them.
        self.credential: Credential | None = None
        # The stored access document that was last seen to admit it.
        self._access = b""

    async def transact(
        self, change: Callable[[Transaction], Awaitable[T]]
    ) -> tuple[T, Player | None]:
        """What the change returned, and the player as now stored if the change read it."""
        for _ in range(_ATTEMPTS):
            tx = Transaction(self._cache, self._player_id, self._connection_id, self._clock())
            try:
                outcome = await change(tx)
                if tx.charges:
                    await self._limiter.spend(tx.charges)
            except UnavailableError:
                self._cache.values.clear()
                raise
            except MessageError:
                # A refusal stands only if it was judged on what Redis holds.
                if await self._compare_and_set(tx, []):
                    raise
            else:
                if await self._commit(tx):
                    if tx.creates_player:
                        await self._delete_if_erased()
                    return outcome, tx.player_if_read
        raise UnavailableError("too_many_conflicts")

    def decode_game(self, game_id: str, raw: bytes | None) -> Game | None:
        return self._cache.decode_game(raw, keys.game(self._player_id, game_id))

    def cache_game(self, game_id: str, raw: bytes) -> None:
        """Take note of a game that another connection stored."""
        self._cache.values[Address(keys.game(self._player_id, game_id))] = raw

    def cached_game(self, game_id: str) -> Game | None:
        raw = self._cache.values.get(Address(keys.game(self._player_id, game_id)))
        with suppress(RefusalError):
            return self.decode_game(game_id, raw)
        return None

    def trim_cache(self, game_id: str | None) -> None:
        """Keep only the player and this game."""
        if len(values := self._cache.values) > 2:
            kept = (keys.player(self._player_id), keys.game(self._player_id, game_id or ""))
            self._cache.values = {each: raw for each, raw in values.items() if each.key in kept}

    async def _commit(self, tx: Transaction) -> bool:
        changes, is_stored = tx.changes(), False
        try:
            commands = tx.commands(changes, self._parts, await self._uptime.now_ms())
            is_stored = await self._compare_and_set(tx, commands)
        finally:
            if tx.charges and not is_stored:
                await self._limiter.refund(tx.charges)
        if is_stored:
            self._cache.values.update(changes)
            for address, raw in changes.items():
                game = tx.values[address]
                if isinstance(game, Game) and self._connection_id in game.connections:
                    self._cache.keep_history(game, raw)
        return is_stored

    async def _compare_and_set(self, tx: Transaction, commands: list[Command]) -> bool:
        if not tx.expected:
            return True
        access = Address(keys.access(self._player_id))
        expected = {**tx.expected, access: self._access}
        try:
            stored = await compare_and_set(self._redis, expected, commands)
        except InternalError:
            self._cache.values.clear()
            raise
        if stored:
            raw = stored.pop(access)
            (codec.decode(Access, raw, access.key) or Access()).require_open(self.credential)
            self._access = raw
            self._cache.values.update(stored)
        return stored is None

    async def _delete_if_erased(self) -> None:
        """The tombstone is in another slot, so the commit could not check it."""
        if await erasures.was_erased(self._redis, self._player_id):
            self._cache.values.clear()
            await players.delete(self._redis, self._player_id, self._parts)
            raise ErasedError("erased")
