import random
from functools import cache
from statistics import fmean

import pytest

from benchmarks import _players
from game.engine.deals import numbered_deck, secret_deck
from game.engine.levels import Level
from game.engine.position import DRAW, Position, Status
from game.engine.rules import Rules
from game.solver.hindsight import best, winning_line
from game.solver.levels import find_daily, find_deal, hard_step, level_of
from tests.solver.plain import coached, dealt, replayed


@cache
def first_deals(rules, level, count):
    numbers = [0]
    for _ in range(count):
        numbers.append(find_deal(rules, level, range(numbers[-1] + 1, 10**6)))
    return numbers[1:]


def casual_win_rate(numbers, rules, games):
    chooser = random.Random(1)
    starts = [dealt(number, rules).position for number in numbers] * games
    return fmean(_players.wins(start, _players.casual, chooser) for start in starts)


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize(("level", "low", "high"), [(Level.EASY, 0.5, 1), (Level.MEDIUM, 0.1, 0.4)])
def test_another_casual_player_wins_as_often_as_the_level_says(rules, level, low, high):
    numbers = first_deals(rules, level, 15)

    assert low <= casual_win_rate(numbers, rules, 10) <= high
    for number in numbers:
        assert level_of(dealt(number, rules).position) is level
        assert winning_line(dealt(number, rules).position)


@pytest.mark.parametrize("rules", Rules)
def test_the_coach_clears_a_hard_deal_and_a_casual_player_seldom_does(rules):
    (number,) = first_deals(rules, Level.HARD, 1)

    assert coached(number, rules).end.status is Status.WON
    assert casual_win_rate([number], rules, 60) <= 0.05


def test_a_hard_deal_has_that_level():
    (number,) = first_deals(Rules.STRICT, Level.HARD, 1)

    assert level_of(dealt(number, Rules.STRICT).position) is Level.HARD


@pytest.mark.parametrize("rules", Rules)
def test_in_steps_the_same_deal_is_the_first_hard_one(rules):
    (hard,) = first_deals(rules, Level.HARD, 1)

    def last_step(position):
        while position and position.cards_left:
            position = hard_step(position)
        return position

    ends = [last_step(dealt(number, rules).position) for number in range(1, hard + 1)]
    assert ends == [*[None] * (hard - 1), coached(hard, rules).end]


def test_a_deal_that_cannot_be_won_has_no_level():
    assert level_of(dealt(1).position) is None
    assert [find_deal(Rules.CLASSIC, level, [1]) for level in Level] == [None] * 3


def test_a_game_under_way_is_refused():
    with pytest.raises(ValueError, match="whole deal"):
        level_of(dealt(2).after(DRAW).position)


def test_the_first_candidate_of_the_level_is_chosen():
    first, second, *_ = first_deals(Rules.CLASSIC, Level.EASY, 15)

    assert find_deal(Rules.CLASSIC, Level.EASY, [1, second, first]) == second
    assert find_deal(Rules.CLASSIC, Level.EASY, range(first + 1, second)) is None
    assert find_deal(Rules.CLASSIC, Level.EASY, []) is None


def test_a_daily_has_its_level_and_the_coachs_winning_game():
    decks = [secret_deck(b"seed %d" % index) for index in range(200)]

    index, playout, perfect = find_daily(Rules.RELAXED, Level.MEDIUM, decks)

    start = Position.dealt(decks[index], Rules.RELAXED)
    assert level_of(start) is Level.MEDIUM
    assert replayed(start, playout.moves) == playout.end
    assert playout.end.status is Status.WON
    assert playout.end.score <= perfect == best(start).score
    assert find_daily(Rules.RELAXED, Level.MEDIUM, decks[:index]) is None


def test_a_deal_that_the_coach_loses_is_no_daily():
    numbers = first_deals(Rules.STRICT, Level.MEDIUM, 15)
    lost = next(number for number in numbers if coached(number, Rules.STRICT).end.cards_left)

    assert find_daily(Rules.STRICT, Level.MEDIUM, [numbered_deck(lost)]) is None
