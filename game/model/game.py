"""A stored game: the deal, its line of moves, and what undo must not rewind."""

from functools import cached_property
from typing import ClassVar, Final

from msgspec import field

from game.engine.cards import DECK
from game.engine.deals import Deck
from game.engine.errors import MalformedError
from game.engine.history import History
from game.engine.levels import Level
from game.engine.rules import Rules
from game.model import kinds
from game.model.documents import Document

_CARDS: Final = {card: card for card in DECK}


class Game(Document, kw_only=True, dict=True):
    FORMAT: ClassVar[int] = 2

    id: str
    deck: str
    rules: Rules
    line: str = ""
    moves: int = 0

    version: int = 0
    last_command: str = ""
    deal: str | None = None
    level: Level | None = None
    # These three decide the kind. Ask ``kind`` what follows from them.
    daily: kinds.DailyFacts | None = None
    hole: kinds.HoleFacts | None = None
    practice: bool = False
    replaced_by: str | None = None
    # The ``since_ms`` of the record that counted this game as played.
    counted_in: int | None = None
    was_won: bool = False
    # The player has had the coach's help, or taken back a draw.
    assisted: bool = False
    # Some of it was played offline, so its clock shows too little.
    untimed: bool = False
    first_move_ms: int | None = None
    elapsed_ms: int = 0
    running_since_ms: int | None = None
    # The connections that have the game open, and whether each one's tab is visible.
    connections: dict[str, bool] = field(default_factory=dict, name="tabs")

    def migrate(self) -> None:
        # Format 1 recorded help only in a daily, and allowed none in a hole.
        unaided = self.daily.clean if self.daily else bool(self.hole) or not self.is_started
        self.assisted = not unaided

    @cached_property
    def history(self) -> History:
        return History.replayed(unpack_deck(self.deck), self.rules, self.line, self.moves)

    def go_to(self, history: History) -> None:
        self.history, self.line, self.moves = history, history.line, history.position.moves

    @property
    def kind(self) -> kinds.Kind:
        if self.daily:
            return kinds.Daily(self.daily, self.is_started)
        if self.hole:
            return kinds.Hole(self.hole)
        if self.practice:
            return kinds.Practice()
        return kinds.Ordinary(in_play=self.is_started and not self.replaced_by)

    @property
    def is_started(self) -> bool:
        return self.first_move_ms is not None

    @property
    def is_at_stake(self) -> bool:
        """Whether dealing another game would end the win streak."""
        return (
            self.is_started
            and not (self.was_won or self.replaced_by)
            and self.kind.counts_in_win_streak
        )

    def note_assistance(self) -> None:
        self.assisted = True
        self.kind.note_assistance()


def pack_deck(deck: Deck) -> str:
    return "".join(deck)


def unpack_deck(packed: str) -> Deck:
    cards = [packed[start : start + 2] for start in range(0, len(packed), 2)]
    if len(cards) != len(DECK) or set(cards) != _CARDS.keys():
        raise MalformedError("bad_deck")
    # Shared strings: a process may hold ten thousand decks.
    return tuple(map(_CARDS.__getitem__, cards))
