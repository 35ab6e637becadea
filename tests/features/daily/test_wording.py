from datetime import date

import pytest

from game.engine.messages import Message
from game.engine.rules import Rules
from game.web.wording.catalog import word

DAY = date(2032, 3, 1)


def share(cards_left):
    result = {"cards_left": cards_left, "score": 670, "chains": (7, 0, 3), "clean": True}
    return Message("daily_share", day=DAY, rules=Rules.CLASSIC, par=600, **result)


@pytest.mark.parametrize(
    ("cards_left", "line"),
    [
        (2, "2 cards left · 670 points · without help"),
        (0, "⛳ Cleared · 670 points to the coach’s 600 · without help"),
    ],
)
def test_only_a_cleared_game_is_set_against_the_coach(cards_left, line):
    assert word(share(cards_left), "en").splitlines()[1:] == [line, "🔥⬜🟩"]


@pytest.mark.parametrize(
    ("language", "written"), [("en", "2032-03-01"), ("de", "01.03.2032"), ("fr", "01/03/2032")]
)
def test_dates_are_written_as_the_reader_writes_them(language, written):
    for message in (
        share(0),
        Message("future_date", today=DAY),
        Message("date_too_early", first=DAY),
    ):
        assert written in word(message, language)
