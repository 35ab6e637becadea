"""What the solver returns."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from itertools import takewhile
from typing import Final, TypeAlias

from game.engine.cards import Card
from game.engine.messages import Message
from game.engine.position import DRAW, Move, Position, Sight

# The plays before the next draw. An empty run is a draw.
Run: TypeAlias = tuple[Card, ...]

# Smaller differences are within the error of the searches.
MISTAKE_CHANCE: Final = 0.03
MISTAKE_CARDS: Final = 0.5


def first_run(moves: Iterable[Move]) -> Run:
    return tuple(takewhile(lambda move: move != DRAW, moves))


class Habit(StrEnum):
    """The kinds of mistake. Stored grades hold these, so add new ones at the end."""

    DREW_EARLY = "drew_early"
    SPENT_NEEDED = "spent_needed"
    WRONG_TWIN = "wrong_twin"
    SHORT_RUN = "short_run"
    LEFT_HARD_CARD = "left_hard_card"
    LEFT_TALL_COLUMN = "left_tall_column"
    FEW_OPENINGS = "few_openings"

    @property
    def label(self) -> Message:
        return Message("habit_name", habit=self)

    @property
    def tip(self) -> Message:
        return Message("habit_tip", habit=self)


@dataclass(frozen=True, slots=True)
class Advice:
    """``run`` is all that the coach would play before it draws, starting with ``move``.

    ``named`` has the cards that the reason goes on to name. Some may be in the stock.
    """

    move: Move
    win_chance: float
    reason: Message
    run: Run
    named: tuple[Card, ...]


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
    ``cards_cost`` is how many more cards it is expected to leave than the coach's move.
    ``better`` is the coach's advice, where the decision cost something in either measure.
    ``mistake`` says that the cost is large enough to tell, and ``habit`` names its kind if a
    simple fact shows it.
    """

    move: Move
    chance: float
    cost: float
    luck: float
    better: Advice | None = None
    cards_cost: float = 0.0
    mistake: bool = False
    habit: Habit | None = None


@dataclass(frozen=True, slots=True)
class Grades:
    """The part of a review that needs no look at undrawn cards.

    The first ``followed`` moves are known to be the coach's own, so its game can go on from there.
    ``table_sight`` lets the grading go on, if it has stopped early.
    """

    opening_chance: float
    steps: tuple[Step, ...]
    followed: int = 0
    table_sight: Sight | None = None


@dataclass(frozen=True, slots=True)
class Attempt:
    """A second try at a move. ``better`` compares the coach's run with the one first played."""

    is_good: bool
    better: Advice


class Goal(StrEnum):
    WIN = "win"
    FEWEST_CARDS = "fewest_cards"


# Up to either size, a position can be searched exactly in a few milliseconds.
PUZZLE_STOCK: Final = 7
PUZZLE_CARDS: Final = 12
PUZZLE_LEVELS: Final = 5


@dataclass(frozen=True, slots=True)
class Puzzle:
    """A position in which one run is clearly best, and ``tempting`` is not."""

    sight: Sight
    goal: Goal
    tempting: Run
    habit: Habit | None
    level: int


@dataclass(frozen=True, slots=True)
class RunValue:
    """``value`` is the chance of winning, or the cards left on average, as the goal has it."""

    run: Run
    value: float


@dataclass(frozen=True, slots=True)
class Marking:
    """``other`` is the player's run if that was wrong, and else the tempting one."""

    is_right: bool
    best: RunValue
    other: RunValue
    reason: Message
    named: tuple[Card, ...] = ()
