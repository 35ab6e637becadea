"""What the daily stores."""

from datetime import date
from typing import ClassVar, Final

from msgspec import Struct

from game.engine.levels import Level
from game.engine.rules import Rules
from game.model import days
from game.model.documents import Document
from game.model.result import Result
from game.players import ids

# In place of a record's ``since_ms``: another player's reset took the day out of their streaks.
BEFORE_A_RESET: Final = -1

_STOCK_CARDS: Final = 16


class DailyDeal(Document, kw_only=True):
    FORMAT: ClassVar[int] = 1

    deck: str
    # The coach's score.
    par: int
    perfect: int
    win_chance: float
    # None if release 1.0 dealt it.
    level: Level | None = None


class DayEntry(Document, kw_only=True):
    """A player's results in one daily. It outlives the game."""

    FORMAT: ClassVar[int] = 3
    IS_BINARY: ClassVar[bool] = True

    date: date
    rules: Rules
    # When the player first opened it. Releases 1.0 and 1.1 did not record that.
    opened_ms: int | None = None
    # It came from a download, so this site did not see it played. It is never ranked.
    imported: bool = False
    # Opened on the player's own day, and not removed by the host.
    ranked: bool
    # The player's midnight at the end of the date.
    day_ends_ms: int = 0
    # A move east brought this date before the player had had the whole of the one before.
    skips_a_day: bool = False
    # The ``since_ms`` of the record that counted it as played.
    counted_in: int | None = None
    # The first move was made while it could be ranked.
    played_in_time: bool = False
    # When the player last cleared it while it could be ranked.
    cleared_ms: int | None = None
    best: Result | None = None
    # These two are from while it could be ranked.
    best_in_time: Result | None = None
    best_clean: Result | None = None
    # After a merge, the id of each merged player's game of it. The first is the one that counts.
    games: tuple[str, ...] = ()

    def game_ids(self, player_id: str) -> tuple[str, ...]:
        return self.games or (game_id(player_id, self.date, self.rules),)

    @property
    def ranked_until_ms(self) -> int:
        return self.day_ends_ms + days.GRACE_MS

    def can_be_ranked(self, now_ms: int) -> bool:
        return self.ranked and now_ms < self.ranked_until_ms


class PendingResult(Struct, tag="result"):
    """An outbox entry, bound for the leaderboards."""

    date: date
    rules: Rules
    clean: bool
    result: Result


def stock_left(result: Result) -> int:
    return _STOCK_CARDS + 1 - len(result.chains)


def game_id(player_id: str, day: date, rules: Rules) -> str:
    return ids.game_id(player_id, "daily", day, rules)
