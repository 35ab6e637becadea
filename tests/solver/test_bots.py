"""How the five bots play."""

import random
from dataclasses import replace
from functools import reduce

import pytest

from game.engine.deals import numbered_deck
from game.engine.position import DRAW, Position, Status
from game.engine.rules import Rules
from game.features.opponents import jobs
from game.features.opponents.roster import BY_ID, OPPONENTS
from game.solver import bots

BOTS = [each.id for each in OPPONENTS if each.style]


def dealt(number, rules=Rules.CLASSIC):
    return Position.dealt(numbered_deck(number), rules)


def moves_of(opponent, position):
    return jobs.play_out((position, BY_ID[opponent].style))


def first_run(opponent, waste, *columns):
    columns = tuple(tuple(each.split()) for each in columns) + ((),) * (7 - len(columns))
    sight = Position(Rules.CLASSIC, columns, waste, stock=("KD", "AD")).sight
    return " ".join(bots.choose_run(sight, BY_ID[opponent].style))


@pytest.mark.parametrize("rules", Rules)
def test_each_bot_plays_to_the_end_and_they_finish_in_order(rules):
    def strokes(bot):
        ends = [reduce(Position.after, moves_of(bot, start), start) for start in starts]
        assert all(end.status is not Status.PLAYING for end in ends)
        return sum(end.strokes for end in ends)

    starts = [dealt(number, rules) for number in range(1, 61)]
    totals = [strokes(bot) for bot in BOTS]
    assert totals == sorted(set(totals), reverse=True)


@pytest.mark.parametrize("opponent", BY_ID)
def test_no_move_depends_on_the_order_of_undrawn_cards(opponent):
    shuffler = random.Random(1)
    # One deal is enough for the coach, which is slow and has this test of its own.
    for number in range(1, 9 if opponent in BOTS else 2):
        start = dealt(number, Rules.RELAXED)
        moves = moves_of(opponent, start)
        draws = [at for at, move in enumerate(moves) if move == DRAW]
        for seen in range(len(draws)) if opponent in BOTS else [8]:
            rest = shuffler.sample(start.stock[seen:], len(start.stock) - seen)
            other = moves_of(opponent, replace(start, stock=(*start.stock[:seen], *rest)))
            assert other[: draws[seen] + 1] == moves[: draws[seen] + 1]


def test_their_play_is_that_which_stored_results_and_handicaps_came_from():
    """A watched game is played afresh, so a change here would contradict old scorecards."""
    scores = {
        bot: sum(
            reduce(Position.after, moves_of(bot, start), start).score
            for start in (dealt(number, rules) for number in range(1, 11) for rules in Rules)
        )
        for bot in BOTS
    }
    assert scores == {
        "divot": 10870,
        "bunker": 14120,
        "wedge": 15885,
        "driver": 16785,
        "birdie": 17970,
    }


def test_divot_draws_although_a_long_run_could_turn_back():
    assert first_run("divot", "2C", "JC 4D 5C 4C 3C") == "3C 4C 5C"
    assert first_run("bunker", "2C", "JC 4D 5C 4C 3C") == "3C 4C 5C 4D"


def test_bunker_misses_the_longer_run():
    assert first_run("bunker", "2C", "JC 9C AC", "4C 3C") == "AC"
    assert first_run("wedge", "2C", "JC 9C AC", "4C 3C") == "3C 4C"


def test_wedge_takes_the_twin_on_the_shorter_column():
    assert first_run("wedge", "2C", "3C", "JC 9C 3D") == "3C"
    assert first_run("driver", "2C", "3C", "JC 9C 3D") == "3D"


def test_driver_leaves_no_opening_for_the_king_in_the_stock():
    assert first_run("driver", "6C", "9C 9D 7C", "QC 5C") == "7C"
    assert first_run("birdie", "6C", "9C 9D 7C", "QC 5C") == "5C"
