"""The daily as a kind of game."""

from datetime import date, timedelta

from msgspec import Struct

from game.engine.messages import Message
from game.engine.position import Status
from game.model import days, kinds, lifetimes
from game.model.documents import Part
from game.model.errors import NotAllowedError
from game.model.kinds import GameState, Kind


class DailyView(Struct, kw_only=True):
    date: date
    par: int
    perfect: int
    ranked: bool
    clean: bool
    # None once a finish would no longer be ranked.
    ranked_until_ms: int | None
    sealed_until_ms: int
    share: Message | None


@kinds.register
class Daily(Kind, Part, kw_only=True, tag="daily"):
    VIEW = DailyView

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

    counts_in_statistics = True
    counts_in_win_streak = False
    ends_by_hand_in = False
    is_closed = False
    allows_coaching = True
    may_take_back_draw = True

    @property
    def ranked_until_ms(self) -> int:
        return (self.day_ends_ms or days.end_ms(self.date)) + days.GRACE_MS

    def can_be_ranked(self, now_ms: int) -> bool:
        return self.ranked and now_ms < self.ranked_until_ms

    def lifetime(self, game: GameState) -> timedelta:
        return lifetimes.DAILY_GAME if game.is_started else lifetimes.IDLE_GAME

    def seal(self, now_ms: int) -> NotAllowedError | None:
        if days.is_sealed(self.date, now_ms):
            return NotAllowedError("daily_sealed", until_ms=days.sealed_until_ms(self.date))
        return None

    def note_assistance(self) -> None:
        self.clean = False

    def view(self, game: GameState, now_ms: int) -> DailyView:
        is_ranked = self.can_be_ranked(now_ms)
        return DailyView(
            date=self.date,
            par=self.par,
            perfect=self.perfect,
            ranked=is_ranked,
            clean=self.clean,
            ranked_until_ms=self.ranked_until_ms if is_ranked else None,
            sealed_until_ms=days.sealed_until_ms(self.date),
            share=self._share_text(game),
        )

    def _share_text(self, game: GameState) -> Message | None:
        end = game.history.position
        if end.status is Status.PLAYING:
            return None
        return Message(
            "daily_share",
            day=self.date,
            rules=end.rules,
            par=self.par,
            cards_left=end.cards_left,
            score=end.score,
            chains=game.history.chains,
            clean=self.finished_clean,
        )
