"""A round as each of its players may see it: the scorecard, and who is where on the course."""

from dataclasses import dataclass
from typing import Any

from game.engine.scoring import PAR_STROKES
from game.players import ids, names
from game.rounds import joining
from game.store import pushes, scorecards
from game.store.scorecards import Scorecard, Seat


@dataclass(frozen=True, slots=True)
class Sheet:
    card: Scorecard
    names: dict[str, str]
    here: set[str]

    @classmethod
    async def load(cls, code: str) -> "Sheet":
        card = await joining.find(code)
        if dead := await pushes.dead_tabs(card.tabs):
            await scorecards.depart(code, *dead)
        here = {player for tab, player in card.tabs.items() if tab not in dead}
        return cls(card, await names.look_up(card.seats), here)

    def holes_done(self, player: str) -> int:
        return len(self.card.seats.get(player, Seat()).strokes)

    def scorecard_view(self, viewer: str) -> dict[str, Any]:
        card, coach = self.card, self._coach_strokes(viewer)
        handed_in = range(1, self.holes_done(viewer) + 1)
        return {
            "round": card.code,
            "rules": card.terms.rules,
            "holes": card.terms.holes,
            "par": PAR_STROKES,
            "expires_ms": card.terms.expires_ms,
            "rematch": card.rematch,
            "share": self._share_text(viewer),
            "games": [ids.hole_game_id(viewer, card.code, number) for number in handed_in],
            "coach": {"strokes": coach, "total": sum(coach)},
            "players": [
                {
                    "name": self.names[player],
                    "you": player == viewer,
                    "strokes": seat.strokes,
                    "total": sum(seat.strokes),
                    "place": self._place(player),
                }
                for player, seat in card.seats.items()
            ],
        }

    def course_view(self, viewer: str) -> dict[str, Any]:
        players = []
        for player, seat in self.card.seats.items():
            hole = None if self._has_finished(player) else len(seat.strokes) + 1
            played_hole, cards_left = seat.progress or (0, None)
            players.append(
                {
                    "name": self.names[player],
                    "you": player == viewer,
                    "here": player in self.here,
                    "hole": hole,
                    "cards_left": cards_left if played_hole == hole else None,
                }
            )
        return {"round": self.card.code, "players": players}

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

    def _share_text(self, viewer: str) -> str | None:
        if not self._has_finished(viewer):
            return None
        terms, strokes = self.card.terms, self.card.seats[viewer].strokes
        over = sum(strokes) - PAR_STROKES * terms.holes
        against_par = f"{abs(over)} {'over' if over > 0 else 'under'} par" if over else "level par"
        length = "1 hole" if terms.holes == 1 else f"{terms.holes} holes"
        marks = "".join(map(_mark, strokes))
        return "\n".join(
            [
                f"Golf Solitaire round · {length} · {terms.rules.title()}",
                f"Total {sum(strokes)}, {against_par}",
                *filter(None, (marks[:9], marks[9:])),
            ]
        )


def _mark(strokes: int) -> str:
    if strokes <= 0:
        return "⛳"
    return "🟢" if strokes < PAR_STROKES else "⚪" if strokes == PAR_STROKES else "🟧"
