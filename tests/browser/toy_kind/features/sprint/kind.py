from msgspec import Struct

from game.model import kinds, lifetimes
from game.model.documents import Part


class SprintView(Struct):
    moves_left: int


@kinds.register
class Sprint(kinds.Kind, Part, tag="sprint"):
    VIEW = SprintView

    moves: int

    counts_in_statistics = False
    counts_in_win_streak = False
    ends_by_hand_in = False
    is_closed = False
    allows_coaching = True
    may_take_back_draw = False

    def lifetime(self, game):
        return lifetimes.IDLE_GAME

    def seal(self, now_ms):
        return None

    def view(self, game, now_ms):
        return SprintView(self.moves - game.history.position.moves)
