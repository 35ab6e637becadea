"""A hole of a round as a kind of game."""

from datetime import timedelta

from msgspec import Struct

from game.model import kinds, lifetimes
from game.model.documents import Part
from game.model.errors import NotAllowedError
from game.model.kinds import GameState, Kind


class HoleView(Struct, kw_only=True):
    round: str
    number: int
    holes: int
    handed_in: bool


@kinds.register
class Hole(Kind, Part, kw_only=True, tag="hole"):
    VIEW = HoleView

    round: str
    number: int
    holes: int
    # Only releases 1.0 and 1.1 set it, to 30 days after the round's start.
    expires_ms: int = 0
    # When it was dealt. Releases 1.0 and 1.1 did not store that.
    opened_ms: int = 0
    handed_in: bool = False

    counts_in_statistics = False
    counts_in_win_streak = False
    ends_by_hand_in = True
    may_take_back_draw = False

    @property
    def is_closed(self) -> bool:
        return self.handed_in

    @property
    def allows_coaching(self) -> bool:
        return self.handed_in

    def lifetime(self, game: GameState) -> timedelta:
        # An open hole must outlive its round: dealt again, it could be played knowing the stock.
        return lifetimes.ROUND if self.handed_in else lifetimes.PLAYER

    def seal(self, now_ms: int) -> NotAllowedError | None:
        return None if self.handed_in else NotAllowedError("hand_in_first")

    def view(self, game: GameState, now_ms: int) -> HoleView:
        return HoleView(
            round=self.round, number=self.number, holes=self.holes, handed_in=self.handed_in
        )
