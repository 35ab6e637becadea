"""A standing as JSON. See docs/protocol.md."""

from msgspec import Struct

from game.engine.levels import Level
from game.engine.messages import Message
from game.players import names


class RowView(Struct, frozen=True):
    rank: int
    name: names.Name
    cards_left: int
    score: int
    time_ms: int
    you: bool


class OpponentView(Struct, frozen=True):
    """A computer's result. It has no rank, and none of its moves."""

    computer: str
    name: names.Name
    picture: str
    cards_left: int
    score: int


class BarView(Struct):
    label: Message
    cleared: bool
    clean: int = 0
    open: int = 0
    par: bool = False


class RankView(Struct, frozen=True):
    rank: int
    of: int
    percentile: int | None
    bar: int


class OwnRanks(Struct, frozen=True):
    clean: RankView | None
    open: RankView | None


class ResultView(Struct, frozen=True):
    cards_left: int
    score: int
    time_ms: int
    chains: tuple[int, ...]


class YouView(Struct, frozen=True):
    state: str = "new"
    best: ResultView | None = None
    share: Message | None = None
    clean: RankView | None = None
    open: RankView | None = None
    # Until when a finish is ranked. None if it would not be.
    ranked_until_ms: int | None = None
    # The game is no longer kept, so it would be dealt again.
    expired: bool = False
    best_in_time: ResultView | None = None
    best_clean: ResultView | None = None
    # The id of the player's game, while it is kept.
    game: str | None = None


class StandingView(Struct, kw_only=True):
    par: int
    perfect: int
    win_chance: float
    difficulty: Level
    players: int
    histogram: list[BarView]
    you: YouView
    clean: list[RowView]
    open: list[RowView]
    opponents: list[OpponentView]
