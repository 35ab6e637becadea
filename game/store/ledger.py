"""All-or-nothing changes to one player's documents.

A change reads documents and edits them in place. One script then checks that everything read is
still as it was, and stores what differs. The ledger remembers what it last saw, so a change that
needs nothing new is one round trip. After a conflict the change runs again on what Redis holds.
"""

import logging
from collections.abc import Awaitable, Callable
from datetime import date
from typing import Final, TypeAlias, TypeVar, cast

from game import clock
from game.engine.errors import IllegalMoveError, MalformedError
from game.engine.history import History
from game.engine.rules import Rules
from game.refusals import RefusalError, UnavailableError
from game.store import connection, keys, writes
from game.store.formats import (
    FORMAT,
    D,
    DayEntry,
    Document,
    Game,
    Player,
    Record,
    RoundEntry,
    decode,
    encode,
)

log = logging.getLogger(__name__)

T = TypeVar("T")

# A key, and a field of it if it is a hash.
Place: TypeAlias = tuple[str, str]

_ATTEMPTS: Final = 50

# ARGV: the number of places, a field and the expected value for each, then commands, each after
# its length. MGET, because it reads a key of the wrong type as missing.
_COMMIT: Final = connection.Script("""
local places, stored, conflict = tonumber(ARGV[1]), {}, false
for i = 1, places do
  local field = ARGV[2 * i]
  if field == '' then stored[i] = redis.call('MGET', KEYS[i])[1] or ''
  else stored[i] = redis.call('HGET', KEYS[i], field) or '' end
  conflict = conflict or stored[i] ~= ARGV[2 * i + 1]
end
if conflict then return stored end
local at = 2 * places + 2
while at <= #ARGV do
  local length = tonumber(ARGV[at])
  redis.call(unpack(ARGV, at + 1, at + length))
  at = at + length + 1
end
return false
""")


class Ledger:
    __slots__ = ("_history", "_history_of", "_seen", "player", "tab")

    def __init__(self, player: str, tab: str = "") -> None:
        self.player = player
        self.tab = tab
        self._seen: dict[Place, bytes] = {}
        self._history: History | None = None
        self._history_of = b""

    async def transact(self, change: Callable[["Edit"], Awaitable[T]]) -> tuple[T, Player | None]:
        """What the change returned, and the player as now stored if the change read it."""
        for _ in range(_ATTEMPTS):
            edit = Edit(self)
            try:
                outcome = await change(edit)
            except UnavailableError:
                raise
            except (RefusalError, IllegalMoveError):
                # A refusal stands only if it was judged on what Redis holds.
                if await self._commit(edit, {}):
                    raise
            else:
                if await self._commit(edit, edit.changes()):
                    return outcome, edit.player_if_read
        raise UnavailableError("This game is changing too fast in another tab. Try again.")

    def hear(self, game_id: str, raw: bytes) -> None:
        """Take note of a game that another tab stored."""
        self._seen[keys.game(self.player, game_id), ""] = raw

    def last_seen(self, game_id: str) -> Game | None:
        return self.open_game(self._seen.get((keys.game(self.player, game_id), ""), b""))

    def forget_all_but(self, game_id: str | None) -> None:
        if len(self._seen) > 2:
            kept = (keys.player(self.player), keys.game(self.player, game_id or ""))
            self._seen = {place: raw for place, raw in self._seen.items() if place[0] in kept}

    async def read(self, place: Place) -> bytes:
        raw = self._seen.get(place)
        if raw is None:
            key, field = place
            if field:
                raw = await connection.call("HGET", key, field)
            else:
                (raw,) = await connection.get_many([key])
            raw = self._seen[place] = raw or b""
        return raw

    def open_game(self, raw: bytes) -> Game | None:
        game = decode(Game, raw)
        if game is None:
            return None
        if self._history is not None and raw == self._history_of:
            game.history = self._history
            return game
        try:
            self._history, self._history_of = game.history, raw
        except (IllegalMoveError, MalformedError) as error:
            log.error("A stored game does not replay: %s", error)
            return None
        return game

    async def _commit(self, edit: "Edit", changes: dict[Place, bytes]) -> bool:
        if not edit.expected:
            return True
        arguments: list[connection.Argument] = [len(edit.expected)]
        touched = []
        for (key, field), raw in edit.expected.items():
            touched.append(key)
            arguments += (field, raw)
        for command in edit.commands(changes):
            arguments += (len(command), *command)
            if command[0] != "PUBLISH" and command[1] not in touched:
                touched.append(cast(str, command[1]))

        stored = await _COMMIT.run(touched, arguments)
        if stored:
            self._seen.update(zip(edit.expected, stored, strict=True))
            return False
        self._seen.update(changes)
        for place, raw in changes.items():
            if isinstance(game := edit.documents[place], Game) and self.tab in game.tabs:
                self._history, self._history_of = game.history, raw
        return True


class Edit:
    """One attempt at a change. Whatever it hands out may be edited in place."""

    __slots__ = ("_ledger", "documents", "expected", "now_ms", "tabs_to_tell")

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self.now_ms = clock.now_ms()
        self.expected: dict[Place, bytes] = {}
        self.documents: dict[Place, Document | None] = {}
        self.tabs_to_tell: dict[str, list[str]] = {}

    async def find_player(self) -> Player | None:
        return await self._find(Player, (keys.player(self._ledger.player), ""))

    async def player(self) -> Player:
        """The player, begun afresh if Redis has none."""
        player = await self.find_player()
        if player is None:
            player = Player(format=FORMAT, record=Record(since_ms=self.now_ms))
            self.documents[keys.player(self._ledger.player), ""] = player
        return player

    @property
    def player_if_read(self) -> Player | None:
        return cast(Player | None, self.documents.get((keys.player(self._ledger.player), "")))

    async def game(self, game_id: str) -> Game | None:
        place = (keys.game(self._ledger.player, game_id), "")
        if place not in self.documents:
            raw = self.expected[place] = await self._ledger.read(place)
            self.documents[place] = self._ledger.open_game(raw)
        return cast(Game | None, self.documents[place])

    async def day(self, day: date, rules: Rules) -> DayEntry | None:
        return await self._find(DayEntry, self._day_place(day, rules))

    async def round(self, code: str) -> RoundEntry | None:
        return await self._find(RoundEntry, (keys.rounds(self._ledger.player), code))

    async def add(self, document: Game | DayEntry | RoundEntry) -> None:
        """Store a document where this edit has found none."""
        if isinstance(document, Game):
            place = (keys.game(self._ledger.player, document.id), "")
        elif isinstance(document, DayEntry):
            place = self._day_place(document.date, document.rules)
        else:
            place = (keys.rounds(self._ledger.player), document.round)
        await self.player()
        self.expected.setdefault(place, b"")
        self.documents[place] = document

    def tell_other_tabs(self, game: Game) -> None:
        """Once it is stored, push the game to the other tabs that have it open now."""
        if others := [tab for tab in game.tabs if tab != self._ledger.tab]:
            self.tabs_to_tell.setdefault(game.id, others)

    def changes(self) -> dict[Place, bytes]:
        return {
            place: raw
            for place, document in self.documents.items()
            if document is not None and (raw := encode(document)) != self.expected[place]
        }

    def commands(self, changes: dict[Place, bytes]) -> list[writes.Command]:
        commands: list[writes.Command] = []
        for place, raw in changes.items():
            (key, field), document = place, self.documents[place]
            if isinstance(document, Game):
                commands.append(writes.save_game(key, document, raw, self.now_ms))
                if not self.expected[place]:
                    commands.append(("SADD", keys.game_index(self._ledger.player), document.id))
                if tabs := self.tabs_to_tell.get(document.id):
                    commands += writes.push_game(tabs, document.id, raw)
            else:
                commands.append(("HSET", key, field, raw) if field else ("SET", key, raw))
        if commands and (player := self.player_if_read):
            commands += writes.renew_player(self._ledger.player, player)
        return commands

    def _day_place(self, day: date, rules: Rules) -> Place:
        return keys.days(self._ledger.player), keys.day_field(day, rules)

    async def _find(self, kind: type[D], place: Place) -> D | None:
        if place not in self.documents:
            raw = self.expected[place] = await self._ledger.read(place)
            self.documents[place] = decode(kind, raw)
        return cast(D | None, self.documents[place])
