"""A round as each of its players may see it: the scorecard, and who is where on the course."""

from dataclasses import dataclass
from typing import Final, Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from game.engine.messages import Message
from game.engine.rules import Rules
from game.engine.scoring import PAR_STROKES
from game.features.opponents.roster import BY_ID
from game.features.rounds import joining, model
from game.features.rounds.scorecard import Row, Scorecard
from game.features.rounds.store import Live, Progress
from game.model.limits import MINUTE
from game.players.names import Name
from game.web.socket.protocol import Reply

RematchState: TypeAlias = Literal["invited", "playing", "over"]

_DEPARTED: Final = {"left": "player_who_left", "removed": "removed_player", "merged": "second_seat"}


class CoachView(Struct):
    strokes: list[int]
    total: int


class PlayerView(Struct):
    seat: int
    name: Name
    you: bool
    computer: str | None
    strokes: list[int]
    total: int
    allowance: int
    place: int | None
    late: bool
    left: bool
    out_of_time: bool
    starter: bool
    # The result is waiting for this player to finish.
    awaited: bool


class ScorecardReply(Reply, kw_only=True, tag="scorecard"):
    round: str
    rules: Rules
    holes: int
    par: int
    match: bool
    handicaps: bool
    # While there is a time limit.
    minutes_a_hole: int | None
    expires_ms: int
    final: bool
    # How many must still join, and the names of those of them who are known.
    awaited: int
    awaited_names: list[Name]
    free_seats: int
    closed: bool
    may_close: bool
    rematch: str | None
    rematch_state: RematchState | None
    your_name: Name | None
    share: Message | None
    games: list[str]
    coach: CoachView
    players: list[PlayerView]


class WhereaboutsView(Struct):
    name: Name
    you: bool
    computer: str | None
    left: bool
    here: bool
    hole: int | None
    cards_left: int | None
    # For this hole, while there is a time limit.
    minutes_left: int | None


class Course(Reply, kw_only=True, tag="course"):
    round: str
    players: list[WhereaboutsView]


@dataclass(frozen=True, slots=True)
class RoundState:
    card: Scorecard
    live: Live
    expires_ms: int
    rematch: Scorecard | None
    # As each player has it, and as told apart on this card.
    own_names: dict[str, Name]
    names: dict[str, Name]
    here: frozenset[str]
    may_close: frozenset[str]
    # By seat.
    minutes_left: dict[int, int]

    def holes_done(self, player: str) -> int:
        row = self.card.seats.get(player)
        return len(row.strokes) if row else 0

    def scorecard(self, viewer: str) -> ScorecardReply:
        card, coach = self.card, self.card.coach_strokes[: self.holes_done(viewer)]
        starter = card.starter
        is_seated, places = viewer in card.seats, card.places()
        return ScorecardReply(
            round=card.code,
            rules=card.terms.rules,
            holes=card.terms.holes,
            par=PAR_STROKES,
            match=card.terms.is_match,
            handicaps=card.terms.handicaps,
            minutes_a_hole=model.TIME_FOR_A_HOLE // MINUTE if card.timed_rows else None,
            expires_ms=self.expires_ms,
            final=card.is_final,
            awaited=card.awaited,
            awaited_names=[self.names[each] for each in card.awaited_players if is_seated],
            free_seats=card.free_seats,
            closed=card.is_closed,
            may_close=viewer in self.may_close,
            rematch=card.rematch if is_seated else None,
            rematch_state=self._rematch_state(viewer) if is_seated else None,
            your_name=self.own_names[viewer] if is_seated else None,
            share=self._share(viewer),
            games=self._games(viewer),
            coach=CoachView(coach, sum(coach)),
            players=[
                PlayerView(
                    seat=row.seat,
                    name=self._name(row),
                    you=row.player == viewer,
                    computer=row.computer,
                    strokes=row.strokes,
                    allowance=row.allowance,
                    total=row.total,
                    place=places.get(row.seat) if card.is_finished(row) else None,
                    late=card.is_late(row),
                    left=row.departure is not None,
                    out_of_time=row.is_out_of_time,
                    starter=row.player == starter and not card.terms.is_match,
                    awaited=not row.computer and card.holds_up_result(row),
                )
                for row in self._rows_for(viewer)
            ],
        )

    def course(self, viewer: str) -> Course:
        players = []
        for row in self._rows_for(viewer):
            hole = None if self.card.is_finished(row) else len(row.strokes) + 1
            progress = self._progress(row, viewer)
            players.append(
                WhereaboutsView(
                    name=self._name(row),
                    you=row.player == viewer,
                    left=row.departure is not None,
                    computer=row.computer,
                    here=row.player in self.here or row.computer is not None,
                    hole=hole,
                    cards_left=progress.cards_left if progress and progress.hole == hole else None,
                    minutes_left=self.minutes_left.get(row.seat),
                )
            )
        return Course(round=self.card.code, players=players)

    def _rows_for(self, viewer: str) -> list[Row]:
        """A computer's strokes say something of a deal, so they wait for the viewer's own."""
        # Someone who has left may still have a socket on the round.
        if viewer not in self.card.seats:
            return []
        done = self.holes_done(viewer)
        computers = (replace(row, strokes=row.strokes[:done]) for row in self.card.computers)
        return [*self.card.rows, *computers]

    def _progress(self, row: Row, viewer: str) -> Progress | None:
        """A computer is shown as it stood at the viewer's last draw, which gives nothing away."""
        if not row.pace:
            return self.live.progress.get(row.seat)
        own = self.live.progress.get(self.card.seats[viewer].seat)
        if own is None or own.hole != len(self.card.computers[0].strokes):
            return None
        # With no draw left to show, it has cleared the hole.
        return Progress(own.hole, row.pace[own.draws] if own.draws < len(row.pace) else 0)

    def _name(self, row: Row) -> Name:
        if row.computer:
            return BY_ID[row.computer].name
        if row.player:
            return self.names[row.player]
        return Message(_DEPARTED[row.departure or "left"])

    def _games(self, viewer: str) -> list[str]:
        return [
            self.card.seats[viewer].games.get(number)
            or model.hole_game_id(viewer, self.card.code, number)
            for number in range(1, self.holes_done(viewer) + 1)
        ]

    def _rematch_state(self, viewer: str) -> RematchState | None:
        if self.rematch is None:
            return None
        if self.rematch.refusal_to_join(viewer) or joining.is_over_for(self.rematch, viewer):
            return "over"
        return "playing" if viewer in self.rematch.seats else "invited"

    def _share(self, viewer: str) -> Message | None:
        if self.holes_done(viewer) < self.card.terms.holes:
            return None
        strokes = tuple(self.card.seats[viewer].strokes)
        return Message("round_share", rules=self.card.terms.rules, strokes=strokes)
