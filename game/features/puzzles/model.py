"""A player's puzzles as they are stored: the one in hand, those made ready, and those missed."""

import hashlib
from typing import ClassVar, Final, Self

from msgspec import field

from game.engine.position import Position, Sight
from game.engine.rules import Rules
from game.model.documents import Document, Part
from game.solver.answers import PUZZLE_LEVELS, Goal, Habit, Puzzle, Run

PART: Final = "puzzles"

POINTS_A_LEVEL: Final = 3
MOST_POINTS: Final = POINTS_A_LEVEL * PUZZLE_LEVELS - 1
# A missed puzzle comes back once, after this many others.
RETURN_AFTER: Final = 4
# At least this many new puzzles come between two missed ones.
NEW_BETWEEN: Final = 2
_MOST_MERGED: Final = 64
_MOST_MISSED: Final = 20
_MOST_MISTAKES_SEEN: Final = 200


class StoredPuzzle(Part, kw_only=True):
    """Cards are written with spaces between them."""

    rules: Rules
    columns: list[str]
    waste: str
    unseen: str
    goal: Goal
    tempting: str
    habit: Habit | None
    level: int
    is_own: bool = False
    # For a missed puzzle, the number of answers after which it comes back.
    due: int = 0

    @classmethod
    def of(cls, puzzle: Puzzle, *, is_own: bool = False) -> Self:
        sight = puzzle.sight
        return cls(
            rules=sight.rules,
            columns=[" ".join(column) for column in sight.columns],
            waste=sight.waste,
            unseen=" ".join(sorted(sight.unseen)),
            goal=puzzle.goal,
            tempting=" ".join(puzzle.tempting),
            habit=puzzle.habit,
            level=puzzle.level,
            is_own=is_own,
        )

    @property
    def position(self) -> Position:
        """The order of its stock means nothing."""
        columns = tuple(tuple(column.split()) for column in self.columns)
        return Position(self.rules, columns, self.waste, tuple(self.unseen.split()))

    @property
    def puzzle(self) -> Puzzle:
        tempting = tuple(self.tempting.split())
        return Puzzle(self.position.sight, self.goal, tempting, self.habit, self.level)

    @property
    def id(self) -> str:
        return fingerprint(self.position.sight)

    def suits(self, habit: Habit | None) -> bool:
        return habit in {None, self.habit}


def fingerprint(sight: Sight) -> str:
    text = repr((sight.rules.value, sight.columns, sight.waste))
    return hashlib.sha256(text.encode()).hexdigest()[:8]


class Answer(Part):
    puzzle: StoredPuzzle
    run: Run


class Training(Document, kw_only=True):
    FORMAT: ClassVar[int] = 2

    points: int = 0
    answered: int = 0
    solved: int = 0
    current: StoredPuzzle | None = None
    # Kept so that a page whose reply was lost can ask for the marking again.
    last_answer: Answer | None = None
    ready: list[StoredPuzzle] = field(default_factory=list)
    missed: list[StoredPuzzle] = field(default_factory=list)
    # The number of answers before which no missed puzzle comes back.
    missed_due: int = 0
    # Fingerprints of the player's own mistakes that make no puzzle, and the games that made one.
    mistakes_seen: list[str] = field(default_factory=list)
    # The owner tags of the merged players whose answers these counts include.
    merged: list[str] = field(default_factory=list)

    @property
    def level(self) -> int:
        return 1 + self.points // POINTS_A_LEVEL

    def has_ready(self, habit: Habit | None) -> bool:
        return any(puzzle.suits(habit) for puzzle in self.ready)

    def add_ready(self, puzzle: StoredPuzzle | None, mistakes_seen: list[str]) -> None:
        self.mistakes_seen = [*self.mistakes_seen, *mistakes_seen][-_MOST_MISTAKES_SEEN:]
        # One of each habit is enough, however many tabs ask at once.
        if puzzle and all(each.habit != puzzle.habit for each in self.ready):
            self.ready.append(puzzle)

    def take_next(self, habit: Habit | None) -> StoredPuzzle | None:
        """The unanswered puzzle, else a missed one that is due, else a new one if any is ready."""
        if self.current and self.current.suits(habit):
            return self.current
        for puzzles in (self.missed if self.answered >= self.missed_due else [], self.ready):
            for puzzle in puzzles:
                if puzzle.suits(habit) and puzzle.due <= self.answered:
                    puzzles.remove(puzzle)
                    self._put_aside()
                    self.current = puzzle
                    return puzzle
        return None

    def record(self, run: Run, *, is_right: bool) -> None:
        """The answer to the current puzzle. One that was seen before earns no point."""
        puzzle, self.current = self.current, None
        assert puzzle
        self.last_answer = Answer(puzzle, run)
        self.answered += 1
        self.solved += is_right
        if puzzle.due:
            self.missed_due = self.answered + NEW_BETWEEN
            return
        self.points = max(0, min(MOST_POINTS, self.points + (1 if is_right else -1)))
        if not is_right:
            puzzle.due = self.answered + RETURN_AFTER
            self.missed = [*self.missed, puzzle][-_MOST_MISSED:]

    def merge(self, other: Self, owner: str) -> None:
        """Take in another player's progress, once."""
        if owner in self.merged:
            return
        self.merged = [*self.merged, owner][-_MOST_MERGED:]
        other._put_aside()
        for puzzle in other.missed:
            puzzle.due += self.answered
        self.missed = [*other.missed, *self.missed][-_MOST_MISSED:]
        self.add_ready(None, other.mistakes_seen)
        for puzzle in other.ready:
            self.add_ready(puzzle, [])
        self.points = max(self.points, other.points)
        self.answered += other.answered
        self.solved += other.solved

    def _put_aside(self) -> None:
        if self.current and self.current.due:
            self.missed.append(self.current)
        else:
            self.add_ready(self.current, [])
