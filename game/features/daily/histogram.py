"""The bars of a day's histogram: unfinished games by cards left, then cleared ones by score."""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import Final

from game.engine.messages import Message
from game.features.daily.leaderboards import SCORE_BAND

# The fewest cards left in each bar, worst first.
_CARDS_LEFT_BARS: Final = (11, 7, 4, 3, 2, 1)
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
        for index, fewest in enumerate(_CARDS_LEFT_BARS):
            if cards_left >= fewest:
                return index
        return len(_CARDS_LEFT_BARS) + max(min(score, self.perfect) - _LOW_WIN, 0) // self._width

    def labels(self) -> list[tuple[Message, bool]]:
        """Each bar's label, and whether it holds cleared games."""
        width = self._width
        left = [Message("bar_most_left", fewest=_CARDS_LEFT_BARS[0])]
        for above, fewest in pairwise(_CARDS_LEFT_BARS):
            left.append(Message("bar_left", fewest=fewest, most=above - 1))
        scores = [Message("bar_lowest_scores", score=_LOW_WIN + width)]
        for low in range(_LOW_WIN + width, self.perfect + 1, width):
            scores.append(Message("bar_scores", low=low, high=min(low + width - 1, self.perfect)))
        return [(label, False) for label in left] + [(label, True) for label in scores]
