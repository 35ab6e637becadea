import random
from dataclasses import replace

import pytest
from hypothesis import assume, given

from game.engine.errors import IllegalMoveError
from game.engine.position import DRAW, Status
from game.engine.rules import Rules
from game.solver.answers import Playout
from game.solver.coach import advise, play_out
from game.solver.hindsight import winning_line
from tests.solver.plain import (
    blind_values,
    careless_game,
    clearing,
    coached,
    coached_game,
    dealt,
    laid_out,
    legal_moves,
    seeded,
    small_positions,
)


def assert_perfect(position):
    advice, chances = advise(position.sight), blind_values(position)

    assert advice.win_chance == pytest.approx(float(max(chances.values())), rel=1e-6, abs=0)
    assert chances[advice.move] == max(chances.values())
    if not advice.win_chance:
        cleared = blind_values(position, clearing)
        assert cleared[advice.move] == max(cleared.values())


@seeded(200)
@given(small_positions(cards=9, stock=5))
def test_small_positions_get_the_best_move_and_the_exact_chance(position):
    assume(position.status is Status.PLAYING)
    assert_perfect(position)


@pytest.mark.parametrize(
    ("number", "rules"),
    [*((n, Rules.RELAXED if n % 2 else Rules.CLASSIC) for n in range(2, 7)), (2, Rules.STRICT)],
)
def test_real_games_are_played_perfectly_once_the_stock_is_low(number, rules):
    positions = coached_game(number, rules).positions()

    assert_perfect(next(at for at in positions if len(at.stock) <= 4 or at.cards_left <= 4))


def test_a_card_still_in_the_stock_is_certain_to_come():
    position = laid_out("KC", waste="5H", stock="2C 3C 4C 5C 6C 7C 8C 9C TC QD")

    assert advise(position.sight).win_chance == 1


def test_one_queen_cannot_serve_two_kings():
    position = laid_out("KC", "KD", waste="5H", stock="2C QD")

    assert advise(position.sight).win_chance == 0


def test_in_strict_a_king_is_no_place_for_a_queen():
    layout = {"waste": "5H", "stock": "KC 2C"}

    assert advise(laid_out("QC", **layout).sight).win_chance == 1
    assert advise(laid_out("QC", **layout, rules=Rules.STRICT).sight).win_chance == 0
    assert (
        advise(laid_out("KD", waste="5H", stock="QC 2C", rules=Rules.STRICT).sight).win_chance == 1
    )


def test_a_large_board_that_lacks_queens_is_known_to_be_lost():
    columns = ("KC 2C 3C 4C", "KD 5C 6C 7C", "KH 8C 9C TC", "2D 3D 4D 5D")
    position = laid_out(*columns, waste="4H", stock="QC QD 2H 3H 6H 7H 8H 9H TH JH")

    advice = advise(position.sight)

    assert advice.win_chance == 0
    assert advice.reason.params["aim"].code == "no_win_left"


def test_of_two_sure_wins_it_takes_the_longer_chain():
    position = laid_out("4C", "8C 7C 6C", waste="5H", stock="5D 5S 3D")

    assert set(blind_values(position).values()) == {1}
    assert advise(position.sight).move == "6C"


@pytest.mark.parametrize(
    ("number", "rules"), [(2, Rules.CLASSIC), (3, Rules.RELAXED), (2, Rules.STRICT)]
)
def test_playing_out_is_following_each_hint(number, rules):
    position = dealt(number, rules).position
    playout = coached(number, rules)

    assert playout.win_chance == advise(position.sight).win_chance
    for move in playout.moves:
        assert advise(position.sight).move == move
        position = position.after(move)
    assert position == playout.end
    assert position.status is not Status.PLAYING


def test_the_order_of_the_stock_changes_nothing_before_the_first_draw():
    position = dealt(2).position
    shuffled = replace(position, stock=tuple(random.Random(1).sample(position.stock, 16)))

    first, second = coached(2), play_out(shuffled)

    opening = first.moves.index(DRAW) + 1
    assert opening > 1
    assert first.moves[:opening] == second.moves[:opening]
    assert first.win_chance == second.win_chance


@pytest.mark.parametrize("number", [4, 5, 6])
def test_hints_are_legal_and_claim_certainty_only_when_it_is_true(number):
    *positions, _ = careless_game(number, Rules.RELAXED).positions()
    for position in positions[::2]:
        advice = advise(position.sight)

        assert advice.move in legal_moves(position)
        assert 0 <= advice.win_chance <= 1
        if advice.win_chance in (0, 1):
            assert (winning_line(position) is not None) == advice.win_chance


@pytest.mark.parametrize(
    ("position", "message", "chance"),
    [
        (laid_out(waste="5H", stock="2C"), "already_won", 1),
        (laid_out("9C", waste="5H"), "nothing_to_hint", 0),
    ],
)
def test_a_finished_game_gets_no_advice(position, message, chance):
    with pytest.raises(IllegalMoveError, match=message):
        advise(position.sight)
    assert play_out(position) == Playout((), position, chance)


def test_giving_up_cuts_the_same_game_short():
    position = dealt(2).position

    short = play_out(position, give_up=lambda at: at.moves == 5)

    assert short.moves == coached(2).moves[:5]
    assert short.end.moves == 5
