"""A round's shared scorecard and its rules: who is in it, who is awaited, and the result."""

from collections.abc import Iterable
from itertools import takewhile
from typing import ClassVar, Literal, Self

from msgspec import field

from game.features.opponents import strokes as strokes_given
from game.features.opponents.roster import BY_ID
from game.features.rounds import model
from game.features.rounds.model import MOST_PLAYERS, MOST_ROWS, RoundEntry, Terms
from game.model.documents import Document, Part
from game.model.errors import NotAllowedError
from game.runtime.clock import in_ms


class Row(Part, kw_only=True):
    # From 1, in the order of joining. Results and live progress name a row by it.
    seat: int
    # None for a computer, and once the player has left.
    player: str | None = None
    # The opponent's id.
    computer: str | None = None
    departure: Literal["left", "removed", "merged"] | None = None
    strokes: list[int] = field(default_factory=list)
    # As in the player's ``RoundEntry``.
    games: dict[int, str] = field(default_factory=dict)
    # The result does not wait for this row, but counts it if it is finished in time.
    is_excused: bool = False
    # Joined after a hole was shared as a replay, so may know its stock, and takes no place.
    joined_after_replay: bool = False
    # As it was when the seat was taken, and the strokes that it gives over the whole round.
    handicap: float | None = None
    allowance: int = 0
    # In a match between people, the uptime by which the next hole must be handed in.
    due_ms: int = 0
    is_out_of_time: bool = False
    # In a match, a computer's cards left on its latest hole: at the deal, and at each draw.
    pace: list[int] = field(default_factory=list)

    @property
    def total(self) -> int:
        return sum(self.strokes)

    @property
    def net(self) -> int:
        return self.total - self.allowance


class Scorecard(Document, kw_only=True):
    # Formats 1 and 2 were hashes: see ``released``.
    FORMAT: ClassVar[int] = 3

    code: str
    terms: Terms
    rows: list[Row] = field(default_factory=list)
    # Their seats are numbered after any that a person can have.
    computers: list[Row] = field(default_factory=list)
    # Players whom the result waits for, and who have yet to join.
    invited: list[str] = field(default_factory=list)
    # The final place of each seat in the result. It is stored once, and never changes.
    result: dict[int, int] | None = None
    is_closed: bool = False
    has_replay: bool = False
    # The ``model.player_tag`` of each player who may not come back.
    barred: list[str] = field(default_factory=list)
    # The coach's strokes as a guest, by hole number.
    coach: dict[int, int] = field(default_factory=dict)
    rematch: str | None = None

    @classmethod
    def new(cls, code: str, terms: Terms, opponents: Iterable[str] = ()) -> Self:
        card = cls(code=code, terms=terms)
        for opponent in dict.fromkeys(opponents):
            card.seat_computer(opponent)
        return card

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
    def has_guest(self) -> bool:
        return not (self.computers or self.terms.is_match)

    @property
    def coach_strokes(self) -> list[int]:
        numbers = takewhile(self.coach.__contains__, range(1, self.terms.holes + 1))
        return [self.coach[number] for number in numbers]

    @property
    def contenders(self) -> list[Row]:
        """The rows that take places. A computer takes one only in a match, as the opponent."""
        return [*self.rows, *self.computers] if self.terms.is_match else self.rows

    @property
    def is_filled(self) -> bool:
        """False only for a match that has an empty seat."""
        return not self.terms.is_match or len(self.contenders) == 2

    @property
    def timed_rows(self) -> list[Row]:
        """A time limit applies only while it keeps one person from stalling another."""
        is_timed = self.terms.is_match and sum(not self.is_late(row) for row in self.rows) == 2
        return list(filter(self.holds_up_result, self.rows)) if is_timed else []

    @property
    def ladder_win(self) -> tuple[str, str] | None:
        """A player, and the computer that they have beaten outright in a match with no strokes."""
        match self.contenders:
            case [
                Row(player=str(player), allowance=0) as row,
                Row(computer=str(opponent)) as other,
            ]:
                return (player, opponent) if self.result == {row.seat: 1, other.seat: 2} else None
        return None

    @property
    def free_seats(self) -> int:
        if self.is_closed:
            return 0
        if self.terms.is_match:
            return 2 - len(self.contenders)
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
        if self.result is None or (row.computer and not self.terms.is_match):
            return row.departure is not None or row.joined_after_replay or row.is_out_of_time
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

    def overdue(self, uptime_ms: int) -> list[Row]:
        """Only whoever ran out of time first, since that ends the other's limit."""
        first_ms = min((row.due_ms for row in self.timed_rows), default=uptime_ms)
        return [row for row in self.timed_rows if row.due_ms == first_ms < uptime_ms]

    def needs_stand_in(self, uptime_ms: int) -> bool:
        is_declined = self.terms.rematch_number > 0 and not self.invited
        return (
            self.free_seats == 1
            and self.terms.is_match
            and (is_declined or uptime_ms > self.terms.stand_in_due_ms)
        )

    def may_close(self, player: str, now_ms: int) -> bool:
        """After a while anyone who has finished may, since the starter may be the absent one."""
        if self.terms.is_match:
            return False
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
        if self.terms.is_match and (self.is_filled or player not in (self.invited or [player])):
            return NotAllowedError("match_full")
        if len(self.seats) >= MOST_PLAYERS:
            return NotAllowedError("round_full", most=MOST_PLAYERS)
        if len(self.rows) >= MOST_ROWS:
            return NotAllowedError("scorecard_full", most=MOST_ROWS)
        return None

    # Each change below can be repeated. The store calls ``settle`` after it.

    def seat(self, player: str, handicap: float | None, uptime_ms: int) -> None:
        if refusal := self.refusal_to_join(player):
            raise refusal
        self.uninvite(player)
        if player not in self.seats:
            seat = self.rows[-1].seat + 1 if self.rows else 1
            row = Row(seat=seat, player=player, joined_after_replay=self.has_replay)
            self.rows.append(row)
            self._give_strokes(row, handicap)
            for each in self.timed_rows:
                each.due_ms = uptime_ms + in_ms(model.TIME_FOR_A_HOLE)

    def seat_computer(self, opponent: str) -> None:
        row = Row(seat=MOST_ROWS + len(self.computers) + 1, computer=opponent)
        self.computers.append(row)
        self._give_strokes(row, BY_ID[opponent].handicap[self.terms.rules])

    def seat_stand_in(self) -> None:
        """The computer nearest in handicap takes a match's empty seat."""
        if self.rows and not self.is_filled:
            self.invited = []
            self.seat_computer(strokes_given.nearest(self.rows[0].handicap, self.terms.rules).id)

    def unseat(self, player: str, departure: Literal["left", "removed"] = "left") -> None:
        """The row stays, so the others can tell that someone has seen the holes."""
        self.uninvite(player)
        if row := self.seats.get(player):
            row.player, row.departure, row.games = None, departure, {}
            self.barred.append(model.player_tag(player, self.code))
            if not self.is_filled:
                self.rows.remove(row)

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

    def post_strokes(self, player: str, entry: RoundEntry) -> None:
        """Those already posted stand."""
        if row := self.seats.get(player):
            row.strokes += entry.strokes[len(row.strokes) :]
            if row in self.timed_rows:
                row.due_ms = max(row.due_ms, entry.handed_in_at_ms + in_ms(model.TIME_FOR_A_HOLE))

    def close(self) -> None:
        self.is_closed = True

    def settle(self) -> None:
        """Make the result final if the round is closed, or nobody is left to wait for."""
        finishers = self._finishers(late=False)
        # Unless the starter asked for no company, or for computers, a friend may still come.
        needed = 1 if self.terms.expected_players == 1 or self.computers else 2
        are_enough = self.is_filled if self.terms.is_match else len(finishers) >= needed
        is_waiting = self.awaited or any(map(self.holds_up_result, self.contenders))
        if not self.is_final and (self.is_closed or (are_enough and not is_waiting)):
            self.result, self.invited = ranked(finishers), []

    def _give_strokes(self, row: Row, handicap: float | None) -> None:
        """A match's better player gets none. Others may yet join a round, so it is off scratch."""
        row.handicap, terms = handicap, self.terms
        if terms.handicaps and not terms.is_match:
            row.allowance = strokes_given.allowance(handicap, 0, terms.holes, terms.rules)
        elif terms.handicaps:
            both = [each.handicap for each in self.contenders]
            allowances = strokes_given.allowances(both, terms.holes, terms.rules)
            for each, allowance in zip(self.contenders, allowances, strict=True):
                each.allowance = allowance

    def _finishers(self, *, late: bool) -> list[Row]:
        present = (row for row in self.contenders if not row.departure)
        return [row for row in present if self.is_finished(row) and self.is_late(row) == late]


def ranked(rows: list[Row]) -> dict[int, int]:
    """The place of each seat. Ties are shared."""
    totals = sorted(row.net for row in rows)
    return {row.seat: 1 + totals.index(row.net) for row in rows}
