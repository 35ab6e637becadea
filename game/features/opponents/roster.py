"""The six opponents. ``python -m benchmarks.opponents`` checks their handicaps."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Final

from game.engine.messages import Message
from game.engine.rules import Rules
from game.model.errors import BadMessageError
from game.solver.styles import Style


@dataclass(frozen=True, slots=True, eq=False)
class Opponent:
    # Stored in scorecards and ladders, so it never changes.
    id: str
    name: str | Message
    # Strokes given away to the coach over nine holes.
    handicap: Mapping[Rules, float]
    # None for the coach.
    style: Style | None

    @property
    def picture(self) -> str:
        """A path for ``static``."""
        return f"img/opponents/{self.id}.svg"

    @property
    def description(self) -> Message:
        return Message("opponent_style", opponent=self.id)


def _handicaps(classic: float, relaxed: float, strict: float) -> dict[Rules, float]:
    return {Rules.CLASSIC: classic, Rules.RELAXED: relaxed, Rules.STRICT: strict}


COACH: Final = Opponent("coach", Message("opponent_coach"), _handicaps(0, 0, 0), None)
# Weakest first.
OPPONENTS: Final = (
    Opponent("divot", "Divot Bot", _handicaps(68, 80, 69), Style(foresight=1, one_way_after=3)),
    Opponent("bunker", "Bunker Bot", _handicaps(53, 63, 57), Style(foresight=1)),
    Opponent("wedge", "Wedge Bot", _handicaps(40, 45, 43), Style(foresight=4)),
    Opponent("driver", "Driver Bot", _handicaps(28, 31, 32), Style(minds_tall_columns=True)),
    Opponent(
        "birdie",
        "Birdie Bot",
        _handicaps(13, 15, 16),
        Style(minds_tall_columns=True, plans_within=26),
    ),
    COACH,
)
BY_ID: Final = {opponent.id: opponent for opponent in OPPONENTS}


def find(opponent_id: str) -> Opponent:
    """For an id that a client sent."""
    if opponent_id not in BY_ID:
        raise BadMessageError("no_such_opponent", ids=", ".join(BY_ID))
    return BY_ID[opponent_id]
