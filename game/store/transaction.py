"""One attempt at a change to a player's data."""

from collections.abc import Iterable
from typing import cast

from game.model.documents import Document
from game.model.errors import InternalError, UnreadableError
from game.model.game import Game
from game.model.limits import Limit
from game.model.player import Player, Record
from game.store import codec, expiry, keys, pubsub
from game.store.client import RedisClient
from game.store.codec import D
from game.store.commit import Address, Command
from game.store.read_cache import ReadCache


class Transaction:
    """Hands out documents to be edited in place. Those that end up different are stored.

    A change may be attempted several times, so it must have no effect outside its transaction.
    """

    __slots__ = (
        "_cache",
        "_connection_id",
        "_damaged",
        "_pushes",
        "_queued",
        "charges",
        "expected",
        "now_ms",
        "played_ms",
        "player_id",
        "values",
    )

    def __init__(self, cache: ReadCache, player_id: str, connection_id: str, now_ms: int) -> None:
        self._cache = cache
        self._connection_id = connection_id
        self.player_id = player_id
        self.now_ms = now_ms
        # When the player made the change. For offline play that is earlier than now.
        self.played_ms = now_ms
        self.expected: dict[Address, bytes] = {}
        self.values: dict[Address, Document | bytes | None] = {}
        # Spent only by the attempt that is stored.
        self.charges: tuple[Limit, ...] = ()
        self._damaged: tuple[Address, ...] = ()
        self._queued: tuple[Command, ...] = ()
        self._pushes: dict[str, list[str]] = {}

    @property
    def redis(self) -> RedisClient:
        """For reads that the commit need not check."""
        return self._cache.redis

    def address(self, part: str, field: str = "") -> Address:
        return Address(keys.of_player(self.player_id, part), field)

    async def find(self, kind: type[D], address: Address) -> D | None:
        if address not in self.values:
            self.values[address] = codec.decode(kind, await self._read(address), " ".join(address))
        return cast(D | None, self.values[address])

    async def find_bytes(self, address: Address) -> bytes:
        """For packed data, which carries its own format number. Empty if nothing is stored."""
        if address not in self.values:
            self.values[address] = await self._read(address)
        return cast(bytes, self.values[address])

    async def put(self, address: Address, value: Document | bytes) -> None:
        """Store a value at an address that was read, or else is empty. Empty bytes delete it."""
        if address in self._damaged:
            raise UnreadableError("unreadable")
        await self.player()
        self.expected.setdefault(address, b"")
        self.values[address] = value

    async def queue(self, *command: str | bytes | int) -> None:
        """Run a write command on one of the player's keys, as part of the commit."""
        await self.player()
        self._queued += (command,)

    async def find_player(self) -> Player | None:
        return await self.find(Player, self.address("player"))

    async def player(self) -> Player:
        """The player, created if Redis has none."""
        player = await self.find_player()
        if player is None:
            player = Player(record=Record(since_ms=self.now_ms))
            self.values[self.address("player")] = player
        return player

    @property
    def player_if_read(self) -> Player | None:
        return cast(Player | None, self.values.get(self.address("player")))

    @property
    def creates_player(self) -> bool:
        return self.player_if_read is not None and not self.expected[self.address("player")]

    async def game(self, game_id: str) -> Game | None:
        """A damaged game reads as missing, so that it blocks no other. It cannot be overwritten."""
        address = Address(keys.game(self.player_id, game_id))
        if address not in self.values:
            try:
                game = self._cache.decode_game(await self._read(address), address.key)
            except UnreadableError:
                game, self._damaged = None, (*self._damaged, address)
            self.values[address] = game
        return cast(Game | None, self.values[address])

    async def game_if_readable(self, game_id: str) -> Game | None:
        """For a game that is only being left behind, which must not block the next one."""
        try:
            return await self.game(game_id)
        except InternalError:
            return None

    async def add_game(self, game: Game) -> None:
        await self.put(Address(keys.game(self.player_id, game.id)), game)

    def push(self, game: Game) -> None:
        """Once it is stored, send the game to the other connections that have it open now."""
        if others := [each for each in game.connections if each != self._connection_id]:
            self._pushes.setdefault(game.id, others)

    def changes(self) -> dict[Address, bytes]:
        changes = {}
        for address, value in self.values.items():
            raw = codec.encode(value) if isinstance(value, Document) else value
            if raw is not None and raw != self.expected[address]:
                changes[address] = raw
        return changes

    def commands(
        self, changes: dict[Address, bytes], player_parts: Iterable[str], uptime_ms: int
    ) -> list[Command]:
        commands: list[Command] = []
        for address, raw in changes.items():
            (key, field), value = address, self.values[address]
            if isinstance(value, Game):
                due_ms = expiry.due_ms(uptime_ms, value.kind.lifetime(value))
                commands += [("SET", key, raw), expiry.schedule(due_ms, key)]
                if connections := self._pushes.get(value.id):
                    commands += pubsub.game_notices(self.redis, connections, value.id, raw)
            elif field:
                commands.append(("HSET", key, field, raw) if raw else ("HDEL", key, field))
            else:
                commands.append(("SET", key, raw) if raw else ("DEL", key))
        commands += self._queued
        if commands and (player := self.player_if_read):
            own_keys = (self.address(part).key for part in player_parts)
            commands.append(expiry.schedule(expiry.due_ms(uptime_ms, player.lifetime), *own_keys))
        return commands

    async def _read(self, address: Address) -> bytes:
        raw = self.expected[address] = await self._cache.read(address)
        return raw
