"""A stored game: the deal, its line of moves, and what undo must not rewind."""

from functools import cached_property
from typing import Any, ClassVar, Final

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
    FORMAT: ClassVar[int] = 3

    id: str
    deck: str
    rules: Rules
    line: str = ""
    moves: int = 0

    version: int = 0
    last_command: str = ""
    deal: str | None = None
    level: Level | None = None
    kind: kinds.Kind = field(default_factory=kinds.Ordinary)
    replaced_by: str | None = None
    # The ``since_ms`` of the record that counted this game as played.
    counted_in: int | None = None
    was_won: bool = False
    # The player has had the coach's help, or taken back a draw.
    assisted: bool = False
    # The moves that had been played when the help began. None if that is not known.
    line_before_help: str | None = None
    # Some of it was played offline, so its clock shows too little.
    untimed: bool = False
    first_move_ms: int | None = None
    elapsed_ms: int = 0
    running_since_ms: int | None = None
    # The connections that have the game open, and whether each one's tab is visible.
    connections: dict[str, bool] = field(default_factory=dict, name="tabs")

    @classmethod
    def migrate(cls, fields: dict[str, Any]) -> None:
        # Formats 1 and 2 had a field for each kind.
        daily, hole = fields.pop("daily", None), fields.pop("hole", None)
        if daily or hole:
            fields["kind"] = {"type": "daily" if daily else "hole", **(daily or hole)}
        if fields.pop("practice", False):
            fields["kind"] = {"type": "practice"}
        if fields["format"] == 1:
            # Format 1 recorded help only in a daily, and allowed none in a hole.
            unaided = daily["clean"] if daily else hole or fields.get("first_move_ms") is None
            fields["assisted"] = not unaided

    @cached_property
    def history(self) -> History:
        return History.replayed(unpack_deck(self.deck), self.rules, self.line, self.moves)

    def go_to(self, history: History) -> None:
        self.history, self.line, self.moves = history, history.line, history.position.moves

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
        if not self.assisted:
            self.assisted, self.line_before_help = True, self.history.played
        self.kind.note_assistance()


def pack_deck(deck: Deck) -> str:
    return "".join(deck)


def unpack_deck(packed: str) -> Deck:
    cards = [packed[start : start + 2] for start in range(0, len(packed), 2)]
    if len(cards) != len(DECK) or set(cards) != _CARDS.keys():
        raise MalformedError("bad_deck")
    # Shared strings: a process may hold ten thousand decks.
    return tuple(map(_CARDS.__getitem__, cards))
