"""What the solver returns."""

from dataclasses import dataclass

from game.engine.position import Move, Position


@dataclass(frozen=True, slots=True)
class Advice:
    move: Move
    win_chance: float
    reason: str


@dataclass(frozen=True, slots=True)
class Best:
    """The most a position allows, for someone who knows the stock.

    ``score`` counts the points already earned, and is None where no line wins. ``moves`` reaches
    that score or, failing a win, leaves ``fewest_left`` cards.
    """

    score: int | None
    fewest_left: int
    moves: tuple[Move, ...]


@dataclass(frozen=True, slots=True)
class Playout:
    """A position played to its end by hints alone. ``win_chance`` is the first hint's."""

    moves: tuple[Move, ...]
    end: Position
    win_chance: float


@dataclass(frozen=True, slots=True)
class Step:
    """One of the player's moves, graded from what could be seen when it was made.

    ``chance`` is the chance of winning after it: the chance before, less ``cost`` (what the
    decision gave up), plus ``luck`` (what the drawn card gave or took; 0 for a play).
    ``better`` is the coach's advice, where the decision cost something.
    """

    move: Move
    chance: float
    cost: float
    luck: float
    better: Advice | None


@dataclass(frozen=True, slots=True)
class Grades:
    """The part of a review that needs no look at undrawn cards.

    The first ``followed`` moves are known to be the coach's own, so its game can go on from there.
    """

    opening_chance: float
    steps: tuple[Step, ...]
    followed: int = 0
