"""What one caller last saw of a player's data. A commit checks it, so it may be stale."""

from game.engine.errors import IllegalMoveError, MalformedError
from game.engine.history import History
from game.model.game import Game
from game.store import codec
from game.store.client import RedisClient
from game.store.commit import Address


class ReadCache:
    __slots__ = ("_history", "_history_source", "redis", "values")

    def __init__(self, redis: RedisClient) -> None:
        self.redis = redis
        self.values: dict[Address, bytes] = {}
        # One replayed game, and the bytes that it came from, so that a move replays nothing.
        self._history: History | None = None
        self._history_source = b""

    async def read(self, address: Address) -> bytes:
        """Empty if nothing is stored."""
        raw = self.values.get(address)
        if raw is None:
            command = ("HGET", *address) if address.field else ("GET", address.key)
            raw = self.values[address] = await self.redis.call(*command) or b""
        return raw

    def decode_game(self, raw: bytes | None, key: str) -> Game | None:
        game = codec.decode(Game, raw, key)
        if game is None or raw is None:
            return None
        if self._history is not None and raw == self._history_source:
            game.history = self._history
            return game
        try:
            self.keep_history(game, raw)
        except (IllegalMoveError, MalformedError) as error:
            raise codec.unreadable(key, error.message) from None
        return game

    def keep_history(self, game: Game, raw: bytes) -> None:
        self._history, self._history_source = game.history, raw
