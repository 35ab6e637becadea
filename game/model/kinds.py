"""The kinds of game. Every question on which they differ is a member of ``Kind``."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from datetime import date

from game.model import days, lifetimes
from game.model.documents import Part
from game.model.errors import NotAllowedError
from game.runtime.clock import in_ms


class DailyFacts(Part, kw_only=True):
    date: date
    par: int
    perfect: int
    # Dealt on its own day, so that a finish in time goes on the leaderboards.
    ranked: bool
    clean: bool
    # Whether the latest finish was ranked and clean, whatever help came after it.
    finished_clean: bool = False
    # The player's midnight at the end of the date. None stands for UTC's.
    day_ends_ms: int | None = None

    @property
    def ranked_until_ms(self) -> int:
        return (self.day_ends_ms or days.end_ms(self.date)) + days.GRACE_MS

    def can_be_ranked(self, now_ms: int) -> bool:
        return self.ranked and now_ms < self.ranked_until_ms


class HoleFacts(Part, kw_only=True):
    round: str
    number: int
    holes: int
    expires_ms: int
    handed_in: bool = False


class Kind(ABC):
    """Nothing here has a default, so a new kind must answer every question."""

    @property
    @abstractmethod
    def name(self) -> str: ...

    @property
    @abstractmethod
    def counts_in_statistics(self) -> bool: ...

    @property
    @abstractmethod
    def counts_in_win_streak(self) -> bool: ...

    @property
    @abstractmethod
    def ends_by_hand_in(self) -> bool:
        """Otherwise it finishes each time that it is won or stuck."""

    @property
    @abstractmethod
    def is_closed(self) -> bool:
        """A closed game takes no more moves."""

    @property
    @abstractmethod
    def allows_coaching(self) -> bool: ...

    @property
    @abstractmethod
    def may_take_back_draw(self) -> bool: ...

    @abstractmethod
    def lifetime_ms(self, now_ms: int) -> int: ...

    @abstractmethod
    def seal(self, now_ms: int) -> NotAllowedError | None:
        """While the stock must stay secret, the refusal for anything that would reveal it."""

    @abstractmethod
    def note_assistance(self) -> None:
        """The player has had the coach's help, or taken back a draw."""


@dataclass(frozen=True)
class Ordinary(Kind):
    # Started, and not replaced by another deal.
    in_play: bool

    name = "ordinary"
    counts_in_statistics = True
    counts_in_win_streak = True
    ends_by_hand_in = False
    is_closed = False
    allows_coaching = True
    may_take_back_draw = True

    def lifetime_ms(self, now_ms: int) -> int:
        return in_ms(lifetimes.PLAYER if self.in_play else lifetimes.IDLE_GAME)

    def seal(self, now_ms: int) -> None:
        return None

    def note_assistance(self) -> None:
        pass


@dataclass(frozen=True)
class Practice(Kind):
    name = "practice"
    counts_in_statistics = False
    counts_in_win_streak = False
    ends_by_hand_in = False
    is_closed = False
    allows_coaching = True
    may_take_back_draw = True

    def lifetime_ms(self, now_ms: int) -> int:
        return in_ms(lifetimes.IDLE_GAME)

    def seal(self, now_ms: int) -> None:
        return None

    def note_assistance(self) -> None:
        pass


@dataclass(frozen=True)
class Daily(Kind):
    facts: DailyFacts
    is_started: bool

    name = "daily"
    counts_in_statistics = True
    counts_in_win_streak = False
    ends_by_hand_in = False
    is_closed = False
    allows_coaching = True
    may_take_back_draw = True

    def lifetime_ms(self, now_ms: int) -> int:
        return in_ms(lifetimes.DAILY_GAME if self.is_started else lifetimes.IDLE_GAME)

    def seal(self, now_ms: int) -> NotAllowedError | None:
        if days.is_sealed(self.facts.date, now_ms):
            return NotAllowedError("daily_sealed", until_ms=days.sealed_until_ms(self.facts.date))
        return None

    def note_assistance(self) -> None:
        self.facts.clean = False


@dataclass(frozen=True)
class Hole(Kind):
    facts: HoleFacts

    name = "hole"
    counts_in_statistics = False
    counts_in_win_streak = False
    ends_by_hand_in = True
    may_take_back_draw = False

    @property
    def is_closed(self) -> bool:
        return self.facts.handed_in

    @property
    def allows_coaching(self) -> bool:
        return self.facts.handed_in

    def lifetime_ms(self, now_ms: int) -> int:
        # As long as its round, even untouched: a hole dealt again could be played knowing it.
        return max(self.facts.expires_ms - now_ms, 1)

    def seal(self, now_ms: int) -> NotAllowedError | None:
        return None if self.facts.handed_in else NotAllowedError("hand_in_first")

    def note_assistance(self) -> None:
        pass
