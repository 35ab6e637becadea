"""How hard a deal is. A deal of any level can be won. game/solver/levels.py finds them."""

from enum import StrEnum
from typing import Final

from game.engine.rules import Rules


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


# The lowest and highest share of its games that a simulated casual player wins on a deal of each
# level. The gaps keep the levels apart. A Hard deal must also be cleared by the coach.
CASUAL_WIN_RATES: Final = {
    Level.EASY: (0.55, 1.0),
    Level.MEDIUM: (0.15, 0.35),
    Level.HARD: (0.0, 0.02),
}

# Enough that a search for Easy or Medium seldom fails. Any candidate for Hard may cost a whole
# game by the coach, so those are tried one at a time.
_CANDIDATES: Final = {
    Level.EASY: {Rules.CLASSIC: 1000, Rules.RELAXED: 100, Rules.STRICT: 4000},
    Level.MEDIUM: {Rules.CLASSIC: 200, Rules.RELAXED: 50, Rules.STRICT: 600},
    Level.HARD: dict.fromkeys(Rules, 1),
}


def candidates_per_search(rules: Rules, level: Level) -> int:
    """How many deals one search should try, so that the hints queued behind it wait little."""
    return _CANDIDATES[level][rules]
