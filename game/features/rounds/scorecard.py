"""A round's shared scorecard, and what follows from it: places, finality and who may do what."""

from dataclasses import dataclass, field

from game.features.rounds import model
from game.features.rounds.model import MOST_PLAYERS, MOST_ROWS, RoundTerms
from game.model.errors import NotAllowedError
from game.runtime.clock import in_ms


@dataclass(slots=True)
class Row:
    # From 1, in the order of joining.
    seat: int
    # None once the player has left.
    player: str | None
    strokes: list[int] = field(default_factory=list)
    # The hole last played on, and the cards left in it.
    progress: tuple[int, int] | None = None
    # Outside the result: joined after it was final, left before, or was unfinished at closing.
    late: bool = False
    removed: bool = False


@dataclass(frozen=True, slots=True)
class Scorecard:
    code: str
    terms: RoundTerms
    rows: list[Row]
    # By hole number.
    coach: dict[int, int]
    rematch: str | None
    is_closed: bool
    # The ``model.barred_tag`` of each player who may not come back.
    barred: frozenset[str]
    # The player on each open connection.
    connections: dict[str, str]

    @property
    def seats(self) -> dict[str, Row]:
        """The rows of those who are still in the round, by player."""
        return {row.player: row for row in self.rows if row.player}

    @property
    def starter(self) -> str | None:
        """If the starter leaves, the next to have joined takes over."""
        return next(iter(self.seats), None)

    @property
    def is_final(self) -> bool:
        """Once true it stays so, and no place changes. ``is_final`` in the store must agree."""
        counted = [row for row in self.rows if not row.late]
        have_finished = len(counted) > 1 and all(map(self.is_finished, counted))
        return self.is_closed or (have_finished and not self.awaited)

    @property
    def awaited(self) -> int:
        """How many more must join before the result can be final."""
        return 0 if self.is_closed else max(self.terms.expected_players - len(self.rows), 0)

    def is_finished(self, row: Row | None) -> bool:
        return row is not None and len(row.strokes) == self.terms.holes

    def place(self, row: Row) -> int | None:
        """Ties are shared. Late players come after all who are in the result."""
        if not self._is_placed(row):
            return None
        others = ((other.late, sum(other.strokes)) for other in self.rows if self._is_placed(other))
        return 1 + sum(other < (row.late, sum(row.strokes)) for other in others)

    def may_close(self, player: str, now_ms: int) -> bool:
        """After a while anyone who has finished may, since the starter may be the absent one."""
        is_old = now_ms >= self.terms.started_ms + in_ms(model.STARTER_ALONE_MAY_CLOSE)
        return player == self.starter or (is_old and self.is_finished(self.seats.get(player)))

    def refusal_to_join(self, player: str) -> NotAllowedError | None:
        if player in self.seats:
            return None
        if self.has_left(player):
            return NotAllowedError("left_round")
        if self.is_closed:
            return NotAllowedError("round_closed")
        if len(self.seats) >= MOST_PLAYERS or len(self.rows) >= MOST_ROWS:
            return NotAllowedError("round_full", most=MOST_PLAYERS)
        return None

    def has_left(self, player: str) -> bool:
        return model.barred_tag(player, self.code) in self.barred

    def _is_placed(self, row: Row) -> bool:
        return self.is_finished(row) and not (row.late and row.player is None)
