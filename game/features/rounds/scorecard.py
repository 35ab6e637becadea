"""A round's shared scorecard and its rules: who is in it, who is awaited, and the result."""

from typing import ClassVar, Literal

from msgspec import field

from game.features.rounds import model
from game.features.rounds.model import MOST_PLAYERS, MOST_ROWS, RoundEntry, Terms
from game.model.documents import Document, Part
from game.model.errors import NotAllowedError
from game.runtime.clock import in_ms


class Row(Part, kw_only=True):
    # From 1, in the order of joining. Results and live progress name a row by it.
    seat: int
    # None once the player has left.
    player: str | None = None
    departure: Literal["left", "removed", "merged"] | None = None
    strokes: list[int] = field(default_factory=list)
    # As in the player's ``RoundEntry``.
    games: dict[int, str] = field(default_factory=dict)
    # The result does not wait for this row, but counts it if it is finished in time.
    is_excused: bool = False
    # Joined after a hole was shared as a replay, so may know its stock, and takes no place.
    joined_after_replay: bool = False

    @property
    def total(self) -> int:
        return sum(self.strokes)


class Scorecard(Document, kw_only=True):
    # Formats 1 and 2 were hashes: see ``released``.
    FORMAT: ClassVar[int] = 3

    code: str
    terms: Terms
    rows: list[Row] = field(default_factory=list)
    # Players whom the result waits for, and who have yet to join.
    invited: list[str] = field(default_factory=list)
    # The final place of each seat in the result. It is stored once, and never changes.
    result: dict[int, int] | None = None
    is_closed: bool = False
    has_replay: bool = False
    # The ``model.player_tag`` of each player who may not come back.
    barred: list[str] = field(default_factory=list)
    # The coach's strokes, by hole number.
    coach: dict[int, int] = field(default_factory=dict)
    rematch: str | None = None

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
        return self.result is not None

    @property
    def free_seats(self) -> int:
        if self.is_closed:
            return 0
        return min(MOST_PLAYERS - len(self.seats), MOST_ROWS - len(self.rows))

    @property
    def awaited(self) -> int:
        """How many more must join before the result can be final."""
        missing = max(self.terms.expected_players - len(self.rows), len(self.invited))
        return 0 if self.is_final or self.has_replay else min(missing, self.free_seats)

    @property
    def awaited_players(self) -> list[str]:
        """Nobody in particular is awaited while more are invited than there are seats for."""
        return self.invited if len(self.invited) <= self.awaited else []

    def is_finished(self, row: Row | None) -> bool:
        return row is not None and len(row.strokes) == self.terms.holes

    def is_late(self, row: Row) -> bool:
        """Whether the row is outside the result."""
        if self.result is None:
            return row.departure is not None or row.joined_after_replay
        return row.seat not in self.result

    def is_in_final_result(self, row: Row) -> bool:
        return row.seat in (self.result or ())

    def row_kept_of(self, *players: str) -> Row:
        """Which row stays when seated players are merged: one in the result, or else the first."""
        return min((row for row in self.rows if row.player in players), key=self.is_late)

    def holds_up_result(self, row: Row) -> bool:
        return not (self.is_final or self.is_late(row) or row.is_excused or self.is_finished(row))

    def places(self) -> dict[int, int]:
        """By seat, for those who have finished. Late players come after all in the result."""
        result = ranked(self._finishers(late=False)) if self.result is None else self.result
        late = ranked(self._finishers(late=True))
        return result | {seat: len(result) + place for seat, place in late.items()}

    def may_close(self, player: str, now_ms: int) -> bool:
        """After a while anyone who has finished may, since the starter may be the absent one."""
        is_old = now_ms >= self.terms.started_ms + in_ms(model.STARTER_ALONE_MAY_CLOSE)
        return player == self.starter or (is_old and self.is_finished(self.seats.get(player)))

    def has_left(self, player: str) -> bool:
        return player not in self.seats and model.player_tag(player, self.code) in self.barred

    def refusal_to_join(self, player: str, *merged_ids: str) -> NotAllowedError | None:
        if player in self.seats:
            return None
        if any(map(self.has_left, (player, *merged_ids))):
            return NotAllowedError("left_round")
        if self.is_closed:
            return NotAllowedError("round_closed")
        if len(self.seats) >= MOST_PLAYERS:
            return NotAllowedError("round_full", most=MOST_PLAYERS)
        if len(self.rows) >= MOST_ROWS:
            return NotAllowedError("scorecard_full", most=MOST_ROWS)
        return None

    # Each change below can be repeated. The store calls ``settle`` after it.

    def seat(self, player: str) -> None:
        if refusal := self.refusal_to_join(player):
            raise refusal
        self.uninvite(player)
        if player not in self.seats:
            seat = self.rows[-1].seat + 1 if self.rows else 1
            self.rows.append(Row(seat=seat, player=player, joined_after_replay=self.has_replay))

    def unseat(self, player: str, departure: Literal["left", "removed"] = "left") -> None:
        """The row stays, so the others can tell that someone has seen the holes."""
        self.uninvite(player)
        if row := self.seats.get(player):
            row.player, row.departure, row.games = None, departure, {}
            self.barred.append(model.player_tag(player, self.code))

    def withdraw(self, player: str) -> None:
        """Take back a seat that the player never knew they had."""
        self.rows = [row for row in self.rows if row.player != player]

    def merge(self, merged: str, survivor: str, entry: RoundEntry) -> None:
        """``entry`` has the first try at each hole. A second row stays, without its player."""
        if merged in self.seats:
            kept = self.row_kept_of(merged, survivor)
            for row in self.rows:
                if row is not kept and row.player in (merged, survivor):
                    row.player, row.departure, row.games = None, "merged", {}
            kept.player, kept.games = survivor, dict(entry.games)
            if not self.is_in_final_result(kept):
                kept.strokes = list(entry.strokes)
        self.pass_invitation(merged, survivor)

    def pass_invitation(self, merged: str, survivor: str) -> None:
        invited = dict.fromkeys(survivor if each == merged else each for each in self.invited)
        self.invited = [each for each in invited if not (each in self.seats or self.has_left(each))]

    def uninvite(self, player: str) -> None:
        self.invited = [each for each in self.invited if each != player]

    def excuse(self, player: str) -> None:
        self.uninvite(player)
        if row := self.seats.get(player):
            row.is_excused = True

    def post_strokes(self, player: str, strokes: list[int]) -> None:
        """``strokes`` are all of the player's so far. Those already posted stand."""
        if row := self.seats.get(player):
            row.strokes += strokes[len(row.strokes) :]

    def close(self) -> None:
        self.is_closed = True

    def settle(self) -> None:
        """Make the result final if the round is closed, or nobody is left to wait for."""
        finishers = self._finishers(late=False)
        # Unless the starter asked for no company, a friend may still come.
        are_enough = len(finishers) >= (1 if self.terms.expected_players == 1 else 2)
        is_waiting = self.awaited or any(map(self.holds_up_result, self.rows))
        if not self.is_final and (self.is_closed or (are_enough and not is_waiting)):
            self.result, self.invited = ranked(finishers), []

    def _finishers(self, *, late: bool) -> list[Row]:
        present = (row for row in self.rows if not row.departure)
        return [row for row in present if self.is_finished(row) and self.is_late(row) == late]


def ranked(rows: list[Row]) -> dict[int, int]:
    """The place of each seat. Ties are shared."""
    totals = sorted(row.total for row in rows)
    return {row.seat: 1 + totals.index(row.total) for row in rows}
