"""Reading the history back from a download. Each line is played through before it is believed."""

import asyncio
from datetime import date
from typing import Annotated, Final, TypeAlias

from msgspec import Meta, Raw, Struct, field

from game.engine.cards import DECK, Card
from game.engine.deals import COLUMNS, Deck, numbered_deck
from game.engine.errors import MalformedError, MessageError
from game.engine.history import FROM_STOCK, History
from game.engine.levels import Level
from game.engine.position import Status
from game.engine.rules import Rules
from game.features.history import recording, store
from game.features.history.model import MOST_GAMES, Entry
from game.model.errors import BadMessageError
from game.model.kinds import Ordinary
from game.players.caller import Caller
from game.players.download import Download

_Id: TypeAlias = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{1,64}\Z")]
_Number: TypeAlias = Annotated[str, Meta(pattern=r"\A[1-9][0-9]{0,19}\Z")]
_Line: TypeAlias = Annotated[str, Meta(pattern=r"\A[0-6d]{0,51}\Z")]
_Hole: TypeAlias = Annotated[int, Meta(ge=1, le=18)]
_Cards: TypeAlias = Annotated[list[Card], Meta(max_length=len(DECK))]
_Games: TypeAlias = Annotated[list[Raw], Meta(max_length=MOST_GAMES)]

_INDEX_OF: Final = {card: index for index, card in enumerate(DECK)}


class _Game(Struct, kw_only=True):
    game: _Id
    kind: _Id
    rules: Rules
    deal: _Number | None = None
    level: Level | None = None
    line: _Line

    def entry(self, deck: Deck, line: str, ended_ms: int) -> Entry:
        """Raises MessageError unless the line can be played."""
        if len(deck) != len(DECK) or set(deck) != _INDEX_OF.keys():
            raise MalformedError("bad_deck")
        played = History.replayed(deck, self.rules, line, len(line))
        # A practice copy may have had its stock reshuffled.
        seen = len(DECK) - len(played.position.stock)
        is_numbered = self.deal and numbered_deck(int(self.deal))[:seen] == deck[:seen]
        return Entry(
            game=self.game,
            kind=self.kind,
            rules=self.rules,
            deal=str(self.deal) if is_numbered else tuple(_INDEX_OF[card] for card in deck),
            level=self.level,
            ended_ms=ended_ms,
            finished=played.position.status is not Status.PLAYING,
            score=played.position.score,
            cards_left=played.position.cards_left,
            line=line,
            assisted=True,
            imported=True,
        )


class _Listed(_Game, kw_only=True):
    """An item of ``history``, which downloads have had since release 1.1."""

    cards: Annotated[str, Meta(max_length=3 * len(DECK))]
    ended_ms: Annotated[int, Meta(ge=0, le=10**14)]
    hole: _Hole | None = None
    unaided_line: _Line | None = None
    line_before_help: _Line | None = None
    first_attempt: bool = True
    cards_cost: Annotated[float, Meta(ge=0, le=1000)] | None = None
    day: date | None = field(default=None, name="date")

    def read(self) -> Entry:
        entry = self.entry(tuple(self.cards.split()), self.line, self.ended_ms)
        entry.day, entry.hole = self.day, self.hole
        entry.repeat, entry.cost = not self.first_attempt, self.cards_cost
        entry.assisted = self.unaided_line != self.line
        if entry.assisted:
            entry.earlier_line, entry.line_before_help = self.unaided_line, self.line_before_help
        # These may draw more cards than ``line``, so they are never played on a guessed stock.
        for line in filter(None, (entry.earlier_line, entry.line_before_help)):
            if entry.knows_stock:
                History.replayed(entry.deck, entry.rules, line, len(line))
        return entry


class _Daily(Struct):
    date: date


class _HoleFacts(Struct):
    number: _Hole
    handed_in: bool


class _Board(_Game, kw_only=True):
    """An item of ``games``. Release 1.0 kept no history, and did not write when a game ended."""

    columns: Annotated[list[_Cards], Meta(min_length=COLUMNS, max_length=COLUMNS)]
    pile: _Cards
    at_stake: bool = False
    daily: _Daily | None = None
    hole: _HoleFacts | None = None

    def read(self) -> Entry | None:
        """None for a game that was still being played."""
        line = self.line[: len(self.pile) - 1]
        entry = self.entry(self._deck(line), line, ended_ms=0)
        entry.day = self.daily.date if self.daily else None
        if self.hole:
            entry.hole, entry.assisted = self.hole.number, False
            return entry if self.hole.handed_in else None
        was_given_up = self.kind == Ordinary.name and line and not self.at_stake
        return entry if entry.finished or was_given_up else None

    def _deck(self, line: str) -> Deck:
        """By taking back every move. The cards that were never drawn come last."""
        columns, drawn = [list(column) for column in self.columns], list[Card]()
        for source, card in reversed(list(zip(line, self.pile[1:], strict=False))):
            (drawn if source == FROM_STOCK else columns[int(source)]).append(card)
        rows = zip(*columns, strict=False)
        seen = (*(card for row in rows for card in row), *self.pile[:1], *reversed(drawn))
        return (*seen, *sorted(_INDEX_OF.keys() - seen))


async def read_entries(download: Download) -> list[Entry]:
    listed = download.part("history", _Games)
    shape: type[_Board | _Listed] = _Board if listed is None else _Listed
    part = "games" if listed is None else "history"
    items = download.part("games", _Games) if listed is None else listed
    entries = []
    for index, raw in enumerate(items or ()):
        # Let other players' moves in between.
        await asyncio.sleep(0)
        item: _Board | _Listed = download.decode(part, raw, shape)
        try:
            entries.append(item.read())
        except MessageError:
            raise BadMessageError("download_bad_game", number=index + 1) from None
    return [entry for entry in entries if entry]


async def store_entries(entries: list[Entry], caller: Caller) -> None:
    now_ms = caller.services.now_ms()
    for first in range(0, len(entries), store.BATCH):
        batch = entries[first : first + store.BATCH]
        for entry in batch:
            # A date in the future would stay above every game still to be played.
            entry.shift_ms = min(0, now_ms - entry.ended_ms)
        await recording.take_in(caller, batch)
