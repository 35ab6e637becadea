"""What the history keeps of a game: enough to list it, and to play it through again."""

import hashlib
from datetime import date
from enum import StrEnum
from typing import ClassVar, Final

from msgspec import Struct
from msgspec.structs import replace

from game.engine.cards import DECK
from game.engine.deals import STOCK_CARDS, Deck, numbered_deck
from game.engine.history import FROM_STOCK, History
from game.engine.levels import Level
from game.engine.position import Status
from game.engine.rules import Rules
from game.features.daily.deals import level_on
from game.features.daily.kind import Daily
from game.features.rounds.kind import Hole
from game.model import days
from game.model.documents import Document
from game.model.game import Game, pack_deck
from game.model.kinds import Kind, Ordinary, Practice
from game.model.site_time import JUMP_MS
from game.play.past_games import Finish
from game.solver.answers import Habit

MOST_GAMES: Final = 100_000

_EARLIEST_MS: Final = days.start_ms(days.FIRST_DAY)
_SAME_MOMENT_MS: Final = 1000


class Uncounted(StrEnum):
    """Why a game is no part of the handicap."""

    IMPORTED = "imported"
    PRACTICE = "practice"
    REPEAT = "repeat"
    HELPED = "helped"
    NO_MOVES = "no_moves"


class Mistake(Struct, array_like=True, frozen=True, forbid_unknown_fields=True):
    # How many moves came before it.
    after: int
    habit: Habit | None
    cost: float


class Entry(Document, kw_only=True, rename={"ended_ms": "ms", "cards_left": "left"}):
    """One game. The result, ``line`` and ``ended_ms`` are those of its best finish."""

    FORMAT: ClassVar[int] = 2
    IS_BINARY: ClassVar[bool] = True

    game: str
    kind: str = Ordinary.name
    rules: Rules
    # The deal's number, or else its deck, as each card's index in DECK.
    deal: str | tuple[int, ...]
    level: Level | None = None
    day: date | None = None
    round: str | None = None
    hole: int | None = None
    # The game's kind, if its stock was still secret when it ended and ``day`` does not say so.
    sealed_kind: Kind | None = None

    # When it was played, by the clock of the time.
    ended_ms: int
    # Added to ``ended_ms`` to place the entry in the list. See ``Timeline``.
    shift_ms: int = 0
    # False if it was left, or handed in with moves still to make.
    finished: bool = True
    score: int
    cards_left: int = 0
    line: str

    # Whether ``line`` came after a hint or a taken-back draw.
    assisted: bool = False
    # The moves that had been played when help began. None without help, or if that is not known.
    line_before_help: str | None = None
    # An unaided finish that ``line`` then beat with help. So undoing a bad game cannot take it out
    # of the handicap.
    earlier_line: str | None = None
    # The player had played this deal before, under any rules.
    repeat: bool = False
    # It came from a file, and not from play on this site.
    imported: bool = False

    # The coach's grade of ``graded_line``, as in ``jobs.Costs``. Release 1.1 kept no stakes. Only
    # the games in the handicap keep their mistakes.
    cost: float | None = None
    stakes: float | None = None
    mistakes: tuple[Mistake, ...] = ()

    @property
    def won(self) -> bool:
        return self.cards_left == 0

    @property
    def number(self) -> str | None:
        return self.deal if isinstance(self.deal, str) else None

    @property
    def deck(self) -> Deck:
        if isinstance(self.deal, str):
            return numbered_deck(int(self.deal))
        return tuple(DECK[index] for index in self.deal)

    @property
    def deal_id(self) -> str:
        return self.number or hashlib.sha256(pack_deck(self.deck).encode()).hexdigest()[:14]

    @property
    def position_ms(self) -> int:
        return self.ended_ms + self.shift_ms

    @property
    def unaided_line(self) -> str | None:
        """The best finish before any help."""
        is_unaided = self.finished and not self.assisted and self.kind != Practice.name
        return self.line if is_unaided else self.earlier_line

    @property
    def graded_line(self) -> str | None:
        """The player's own decisions: an unaided finish, or the moves up to help or giving up."""
        return self.unaided_line or (self.line_before_help if self.assisted else self.line) or None

    @property
    def share(self) -> float:
        """How much of a game ``graded_line`` is. Cost is spread evenly over the cards turned."""
        turned = 1 + (self.graded_line or "").count(FROM_STOCK)
        return 1 if self.unaided_line else min(1, turned / STOCK_CARDS)

    @property
    def uncounted(self) -> Uncounted | None:
        if self.imported:
            return Uncounted.IMPORTED
        if self.kind == Practice.name:
            return Uncounted.PRACTICE
        if self.repeat:
            return Uncounted.REPEAT
        if self.graded_line is None:
            return Uncounted.HELPED if self.line else Uncounted.NO_MOVES
        return None

    @property
    def knows_stock(self) -> bool:
        """A download has only the cards that were drawn, so it takes a number to know the rest."""
        return not self.imported or self.number is not None

    def take_grade_of(self, other: "Entry") -> None:
        self.cost, self.stakes, self.mistakes = other.cost, other.stakes, other.mistakes

    def is_dated(self, now_ms: int) -> bool:
        """False if the clock was plainly wrong when the game ended, or is now."""
        return _EARLIEST_MS <= self.ended_ms <= now_ms + JUMP_MS

    def is_sealed(self, now_ms: int) -> bool:
        if self.sealed_kind is not None:
            return self.sealed_kind.seal(now_ms) is not None
        return self.day is not None and days.is_sealed(self.day, now_ms)

    def line_of(self, finish: Finish) -> str:
        return (self.unaided_line if finish == "unaided" else None) or self.line

    def replayed(self, finish: Finish = "best") -> History:
        line = (self.graded_line if finish == "unaided" else None) or self.line
        return History.replayed(self.deck, self.rules, line, len(line))


class Timeline(Document, kw_only=True):
    """Places a player's entries in the order in which they were played.

    A position is the time of play plus a shift. The shift is 0 unless the clock is behind the
    newest entry, which means that one of the two is wrong. New games then still go on top.
    """

    FORMAT: ClassVar[int] = 1

    newest_ms: int = 0
    last_placed_ms: int = 0
    shift_ms: int = 0

    def place(self, entry: Entry, now_ms: int) -> None:
        if now_ms > self.newest_ms:
            self.shift_ms = 0
        else:
            self.shift_ms = max(self.shift_ms, self.newest_ms + 1 - now_ms)
        position_ms = entry.ended_ms + self.shift_ms
        # Offline games can all be dated alike. They then stay in the order of their arrival.
        if 0 <= self.last_placed_ms - position_ms < _SAME_MOMENT_MS:
            position_ms = self.last_placed_ms + 1
        entry.shift_ms = position_ms - entry.ended_ms
        self.newest_ms, self.last_placed_ms = max(self.newest_ms, position_ms), position_ms


def entry_for(game: Game, ended_ms: int) -> Entry:
    """The game as it stands."""
    history, kind = game.history, game.kind
    end = history.position
    # A practice copy may have had its stock reshuffled.
    is_numbered = game.deal and numbered_deck(int(game.deal)) == history.deck
    entry = Entry(
        game=game.id,
        kind=kind.name,
        rules=game.rules,
        deal=str(game.deal) if is_numbered else tuple(map(DECK.index, history.deck)),
        level=game.level,
        ended_ms=ended_ms,
        finished=end.status is not Status.PLAYING,
        score=end.score,
        cards_left=end.cards_left,
        line=history.played,
        assisted=game.assisted,
        line_before_help=game.line_before_help,
    )
    if isinstance(kind, Daily):
        entry.day, entry.level = kind.date, level_on(kind.date)
    elif kind.seal(ended_ms):
        entry.sealed_kind = kind
    if isinstance(kind, Hole):
        entry.round, entry.hole = kind.round, kind.number
    return entry


def improved(earlier: Entry, later: Entry) -> Entry | None:
    """The one entry of a game that has gone on. None if the earlier is a finish, and no worse."""
    if earlier.finished and _merit(later) <= _merit(earlier):
        return None
    entry = replace(later, repeat=earlier.repeat)
    if entry.unaided_line is None:
        entry.earlier_line = earlier.unaided_line
    # A daily that has expired is dealt again as if with help from its first move.
    if entry.graded_line is None and earlier.graded_line:
        entry.line_before_help = earlier.graded_line
    if entry.graded_line == earlier.graded_line:
        entry.take_grade_of(earlier)
    return entry


def _merit(entry: Entry) -> tuple[bool, int, int]:
    return entry.finished, -entry.cards_left, entry.score
