"""The bars of a day's histogram: unfinished games by cards left, then cleared ones by score."""

import math
from dataclasses import dataclass
from typing import Final

from game.features.daily.leaderboards import SCORE_BAND

# The fewest cards left in each bar, worst first.
_CARDS_LEFT_BARS: Final = (
    (11, "11+ left"),
    (7, "7–10 left"),
    (4, "4–6 left"),
    (3, "3 left"),
    (2, "2 left"),
    (1, "1 left"),
)
_SCORE_BARS: Final = 6
# Hardly any win scores less, so the first bar takes all that do.
_LOW_WIN: Final = 500


@dataclass(frozen=True, slots=True)
class Bars:
    perfect: int

    @property
    def _width(self) -> int:
        bands = math.ceil((self.perfect + 1 - _LOW_WIN) / (_SCORE_BARS * SCORE_BAND))
        return max(bands, 1) * SCORE_BAND

    def index(self, cards_left: int, score: int) -> int:
        for index, (fewest, _) in enumerate(_CARDS_LEFT_BARS):
            if cards_left >= fewest:
                return index
        return len(_CARDS_LEFT_BARS) + max(min(score, self.perfect) - _LOW_WIN, 0) // self._width

    def labels(self) -> list[tuple[str, bool]]:
        """Each bar's label, and whether it holds cleared games."""
        width = self._width
        scores = [f"Under {_LOW_WIN + width}"]
        for low in range(_LOW_WIN + width, self.perfect + 1, width):
            high = min(low + width - 1, self.perfect)
            scores.append(f"{low}–{high}" if high > low else str(low))
        return [(label, False) for _, label in _CARDS_LEFT_BARS] + [(each, True) for each in scores]
