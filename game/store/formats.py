"""What is stored, as JSON with a format number.

A new field needs a default, so that older data still opens. Any other change raises FORMAT, and
needs a migration in ``decode``.
"""

import logging
from datetime import date
from functools import cache, cached_property
from typing import Final, TypeVar

import msgspec
from msgspec import Struct, field

from game.engine.cards import DECK
from game.engine.deals import Deck
from game.engine.errors import MalformedError
from game.engine.history import History
from game.engine.rules import Rules
from game.refusals import UnavailableError

log = logging.getLogger(__name__)

FORMAT: Final = 1

_CARDS: Final = {card: card for card in DECK}


class Part(Struct, kw_only=True, omit_defaults=True):
    """A piece of a document."""


class Document(Struct, kw_only=True, omit_defaults=True):
    format: int


class DailyFacts(Part):
    date: date
    par: int
    perfect: int
    # Dealt on its own day, so that a finish in time goes on the leaderboards.
    ranked: bool
    clean: bool
    # Whether the latest finish was ranked and clean, whatever help came after it.
    finished_clean: bool = False


class HoleFacts(Part):
    round: str
    number: int
    holes: int
    expires_ms: int
    handed_in: bool = False


class Game(Document, kw_only=True, dict=True):
    id: str
    deck: str
    rules: Rules
    line: str = ""
    moves: int = 0

    # What undo must not rewind.
    version: int = 0
    last_command: str = ""
    deal: str | None = None
    daily: DailyFacts | None = None
    hole: HoleFacts | None = None
    practice: bool = False
    replaced_by: str | None = None
    # The ``since_ms`` of the record that counted this game as played.
    counted_in: int | None = None
    was_won: bool = False
    first_move_ms: int | None = None
    elapsed_ms: int = 0
    running_since_ms: int | None = None
    # The tabs that have the game open, and whether each is visible.
    tabs: dict[str, bool] = field(default_factory=dict)

    @cached_property
    def history(self) -> History:
        return History.replayed(unpack_deck(self.deck), self.rules, self.line, self.moves)

    def go_to(self, history: History) -> None:
        self.history, self.line, self.moves = history, history.line, history.position.moves

    @property
    def is_ordinary(self) -> bool:
        return not (self.daily or self.hole or self.practice)

    @property
    def is_started(self) -> bool:
        return self.first_move_ms is not None


class Stats(Part):
    played: int = 0
    won: int = 0
    streak: int = 0
    best_streak: int = 0
    best_score: int | None = None
    best_time_ms: int | None = None
    fewest_moves: int | None = None
    longest_chain: int | None = None


class RecentScore(Struct, array_like=True):
    game: str
    rules: Rules
    score: int
    won: bool


class RoundBest(Struct):
    rules: Rules
    holes: int
    total: int


class Record(Part):
    """Everything that a reset clears."""

    since_ms: int
    was_reset: bool = False
    stats: dict[Rules, Stats] = field(default_factory=dict)
    recent: list[RecentScore] = field(default_factory=list)
    round_bests: list[RoundBest] = field(default_factory=list)


class Result(Struct):
    cards_left: int
    score: int
    time_ms: int
    chains: tuple[int, ...] = ()

    def beats(self, other: "Result | None") -> bool:
        return other is None or self._order() < other._order()

    def _order(self) -> tuple[int, int, int]:
        return self.cards_left, -self.score, self.time_ms


class UnpostedResult(Struct, tag="result"):
    date: date
    rules: Rules
    clean: bool
    result: Result


class UnpostedHole(Struct, tag="hole"):
    round: str
    number: int
    strokes: int


class Player(Document, kw_only=True):
    record: Record
    # False until there is something worth keeping for long, such as a first move.
    kept: bool = False
    name: str | None = None
    current_game: str | None = None
    unposted: list[UnpostedResult | UnpostedHole] = field(default_factory=list)


class DayEntry(Document, kw_only=True):
    """A player's results in one daily. It outlives the game."""

    date: date
    rules: Rules
    ranked: bool
    counted_in: int | None = None
    # When the player last cleared it while it could be ranked.
    cleared_ms: int | None = None
    best: Result | None = None
    best_clean: Result | None = None


class RoundEntry(Document, kw_only=True):
    """A player's own card in a round; the shared scorecard is posted from it."""

    round: str
    rules: Rules
    holes: int
    expires_ms: int
    strokes: list[int] = field(default_factory=list)


class DailyDeal(Document, kw_only=True):
    deck: str
    par: int
    perfect: int
    win_chance: float


class RoundTerms(Document, kw_only=True):
    rules: Rules
    holes: int
    seed: str
    expires_ms: int


class Transfer(Document, kw_only=True):
    player: str
    expires_ms: int


D = TypeVar("D", bound=Document)

encode: Final = msgspec.json.Encoder().encode


@cache
def _decoder(kind: type[D]) -> msgspec.json.Decoder[D]:
    return msgspec.json.Decoder(kind)


def decode(kind: type[D], raw: bytes | None) -> D | None:
    """A damaged document reads as missing, so that it costs nothing but itself."""
    if not raw:
        return None
    try:
        try:
            document: D = _decoder(kind).decode(raw)
        except msgspec.ValidationError:
            _refuse_if_newer(_decoder(Document).decode(raw))
            raise
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        log.error("A stored %s is damaged: %s", kind.__name__, error)
        return None
    _refuse_if_newer(document)
    return document


def _refuse_if_newer(document: Document) -> None:
    # During an upgrade an old process may meet new data, which it must not write over.
    if document.format > FORMAT:
        raise UnavailableError("The server is being upgraded. Try again in a moment.")


def pack_deck(deck: Deck) -> str:
    return "".join(deck)


def unpack_deck(packed: str) -> Deck:
    cards = [packed[start : start + 2] for start in range(0, len(packed), 2)]
    if len(cards) != len(DECK) or set(cards) != _CARDS.keys():
        raise MalformedError("A deck holds each of the 52 cards once.")
    # Shared strings: a process may hold ten thousand decks.
    return tuple(map(_CARDS.__getitem__, cards))
