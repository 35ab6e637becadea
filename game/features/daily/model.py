"""What the daily stores."""

from datetime import date
from typing import ClassVar

from msgspec import Struct

from game.engine.rules import Rules
from game.model.documents import Document
from game.model.result import Result
from game.players import ids


class DailyDeal(Document, kw_only=True):
    FORMAT: ClassVar[int] = 1

    deck: str
    par: int
    perfect: int
    win_chance: float


class DayEntry(Document, kw_only=True):
    """A player's results in one daily. It outlives the game."""

    FORMAT: ClassVar[int] = 1

    date: date
    rules: Rules
    ranked: bool
    counted_in: int | None = None
    # When the player last cleared it while it could be ranked.
    cleared_ms: int | None = None
    best: Result | None = None
    best_clean: Result | None = None


class PendingResult(Struct, tag="result"):
    """An outbox entry, bound for the leaderboards."""

    date: date
    rules: Rules
    clean: bool
    result: Result


def game_id(player_id: str, day: date, rules: Rules) -> str:
    return ids.game_id(player_id, "daily", day, rules)
