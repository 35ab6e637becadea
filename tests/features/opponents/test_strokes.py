"""The scale that the opponents make, and strokes given."""

from itertools import pairwise

import pytest

from game.engine.rules import Rules
from game.features.opponents import strokes
from game.features.opponents.roster import BY_ID, COACH, OPPONENTS
from game.model.errors import BadMessageError
from game.players import names
from game.web.wording.catalog import word

CLASSIC = Rules.CLASSIC


@pytest.mark.parametrize("rules", Rules)
def test_the_handicaps_fall_in_even_steps_to_the_coach(rules):
    handicaps = [each.handicap[rules] for each in OPPONENTS]
    steps = [weaker - stronger for weaker, stronger in pairwise(handicaps)]
    assert handicaps[-1] == 0 < min(steps) > max(steps) / 2


@pytest.mark.parametrize(("holes", "given"), [(1, [2, 0, 0]), (9, [18, 0, 4]), (18, [36, 0, 8])])
def test_strokes_are_the_difference_from_the_lowest_in_proportion_to_the_holes(holes, given):
    assert strokes.allowances([28, 10, 14.2], holes, CLASSIC) == given


def test_a_player_with_no_handicap_meets_their_first_opponent_level():
    opponent = strokes.nearest(None, CLASSIC)
    assert strokes.allowances([None, opponent.handicap[CLASSIC]], 3, CLASSIC) == [0, 0]
    assert strokes.allowance(None, 0, 9, CLASSIC) == round(opponent.handicap[CLASSIC])
    # A handicap of 0 is not the lack of one.
    assert strokes.nearest(0, CLASSIC) is COACH


def test_the_nearest_opponent_and_the_next():
    driver = BY_ID["driver"]
    assert strokes.nearest(driver.handicap[Rules.STRICT] + 3, Rules.STRICT) is driver
    assert strokes.nearest(300, CLASSIC) is OPPONENTS[0]
    assert [strokes.stronger_than(each) for each in OPPONENTS] == [*OPPONENTS[1:], None]


@pytest.mark.parametrize("opponent", OPPONENTS, ids=lambda each: each.id)
def test_no_player_can_take_an_opponents_name(opponent):
    import game.app  # noqa: F401  It registers the wording.

    with pytest.raises(BadMessageError):
        names.cleaned(word(opponent.name, "en"))
