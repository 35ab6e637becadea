"""A round as each of its players may see it: the scorecard, and who is where on the course."""

from dataclasses import dataclass

from msgspec import Struct

from game.engine.messages import Message
from game.engine.rules import Rules
from game.engine.scoring import PAR_STROKES
from game.features.rounds import model
from game.features.rounds.store import Scorecard, Seat
from game.players.names import Name
from game.web.socket.protocol import Reply


class CoachView(Struct):
    strokes: list[int]
    total: int


class PlayerView(Struct):
    name: Name
    you: bool
    strokes: list[int]
    total: int
    place: int | None


class ScorecardReply(Reply, kw_only=True, tag="scorecard"):
    round: str
    rules: Rules
    holes: int
    par: int
    expires_ms: int
    rematch: str | None
    share: Message | None
    games: list[str]
    coach: CoachView
    players: list[PlayerView]


class WhereaboutsView(Struct):
    name: Name
    you: bool
    here: bool
    hole: int | None
    cards_left: int | None


class Course(Reply, kw_only=True, tag="course"):
    round: str
    players: list[WhereaboutsView]


@dataclass(frozen=True, slots=True)
class RoundState:
    card: Scorecard
    names: dict[str, Name]

    def holes_done(self, player: str) -> int:
        return len(self.card.seats.get(player, Seat()).strokes)

    def scorecard(self, viewer: str) -> ScorecardReply:
        card, coach = self.card, self._coach_strokes(viewer)
        handed_in = range(1, self.holes_done(viewer) + 1)
        return ScorecardReply(
            round=card.code,
            rules=card.terms.rules,
            holes=card.terms.holes,
            par=PAR_STROKES,
            expires_ms=card.terms.expires_ms,
            rematch=card.rematch,
            share=self._share(viewer),
            games=[model.hole_game_id(viewer, card.code, number) for number in handed_in],
            coach=CoachView(coach, sum(coach)),
            players=[
                PlayerView(
                    name=self.names[player],
                    you=player == viewer,
                    strokes=seat.strokes,
                    total=sum(seat.strokes),
                    place=self._place(player),
                )
                for player, seat in card.seats.items()
            ],
        )

    def course(self, viewer: str) -> Course:
        players = []
        for player, seat in self.card.seats.items():
            hole = None if self._has_finished(player) else len(seat.strokes) + 1
            played_hole, cards_left = seat.progress or (0, None)
            players.append(
                WhereaboutsView(
                    name=self.names[player],
                    you=player == viewer,
                    here=player in self.card.connections.values(),
                    hole=hole,
                    cards_left=cards_left if played_hole == hole else None,
                )
            )
        return Course(round=self.card.code, players=players)

    def _coach_strokes(self, viewer: str) -> list[int]:
        strokes: list[int] = []
        while len(strokes) < self.holes_done(viewer) and len(strokes) + 1 in self.card.coach:
            strokes.append(self.card.coach[len(strokes) + 1])
        return strokes

    def _has_finished(self, player: str) -> bool:
        return self.holes_done(player) == self.card.terms.holes

    def _place(self, player: str) -> int | None:
        if not self._has_finished(player):
            return None
        seats = self.card.seats
        totals = (sum(seat.strokes) for other, seat in seats.items() if self._has_finished(other))
        return 1 + sum(total < sum(seats[player].strokes) for total in totals)

    def _share(self, viewer: str) -> Message | None:
        if not self._has_finished(viewer):
            return None
        strokes = tuple(self.card.seats[viewer].strokes)
        return Message("round_share", rules=self.card.terms.rules, strokes=strokes)
