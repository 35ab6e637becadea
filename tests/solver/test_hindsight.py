import pytest
from hypothesis import given

from benchmarks._exhaustive import fewest_left as brute_force
from game.engine.position import DRAW, Status
from game.engine.rules import Rules
from game.solver import winnable
from game.solver.answers import Best
from game.solver.hindsight import best, last_winnable, winning_line
from tests.known import ANSWERS, known_game
from tests.solver.plain import (
    careless_game,
    dealt,
    endings,
    laid_out,
    replayed,
    seeded,
    small_positions,
)


def assert_solved(position, best_score, fewest_left):
    answer, line = best(position), winning_line(position)

    assert (answer.score, answer.fewest_left) == (best_score, fewest_left)
    end = replayed(position, answer.moves)
    assert end.cards_left == fewest_left
    if best_score is None:
        assert (line, end.status) == (None, Status.STUCK)
    else:
        assert end.score == best_score
        assert replayed(position, line).status is Status.WON


@pytest.mark.parametrize("rules", [Rules.CLASSIC, Rules.RELAXED])
def test_every_known_answer_is_matched_by_a_line_that_replays(rules):
    assert len(ANSWERS) == 200
    for known in ANSWERS:
        assert_solved(dealt(int(known["deal"]), rules).position, **known[rules])


@seeded(300)
@given(small_positions())
def test_small_positions_agree_with_trying_every_line(position):
    ends = list(endings(position))
    scores = [end.score for end in ends if end.status is Status.WON]

    assert_solved(position, max(scores, default=None), min(end.cards_left for end in ends))


@pytest.mark.parametrize("number", range(1, 7))
def test_whole_strict_deals_agree_with_brute_force(number):
    position = dealt(number, Rules.STRICT).position
    fewest = brute_force(position)

    assert best(position).fewest_left == fewest
    assert (winning_line(position) is None) == (fewest > 0)


def test_as_many_strict_deals_can_be_won_as_black_hole_solver_finds():
    positions = [dealt(number, Rules.STRICT).position for number in range(1, 501)]

    ends = [replayed(at, line) for at in positions if (line := winning_line(at))]

    assert [end.status for end in ends] == [Status.WON] * 135


@pytest.mark.parametrize("widths", [(1, 1, 1, 6**7), (6**7,) * 4])
def test_the_width_of_the_beams_changes_no_verdict(widths, monkeypatch):
    monkeypatch.setattr(winnable, "_WIDTHS", widths)

    for known in ANSWERS[:20]:
        line = winning_line(dealt(int(known["deal"])).position)
        assert (line is None) == (known["classic"]["best_score"] is None)


def test_the_best_score_holds_all_along_the_best_line():
    game = dealt(2)
    answer = best(game.position)

    scores = {best(position).score for position in game.after_all(answer.moves).positions()}

    assert scores == {answer.score}


def test_finished_positions_need_no_moves():
    won = dealt(2).after_all(known_game()["moves"]).position
    stuck = laid_out("9C 2D", waste="7H")

    assert (best(won), winning_line(won)) == (Best(won.score, 0, ()), ())
    assert (best(stuck), winning_line(stuck)) == (Best(None, 2, ()), None)


def test_in_strict_a_king_plays_on_a_queen_and_only_a_draw_covers_it():
    position = laid_out("QC KC", waste="QH", stock="JS", rules=Rules.STRICT)

    assert winning_line(position) == ("KC", DRAW, "QC")
    assert best(laid_out("QC KC", waste="QH", rules=Rules.STRICT)) == Best(None, 1, ("KC",))


def test_a_win_may_need_a_draw_while_a_play_exists():
    position = laid_out("7C", "6C 8C", waste="6H", stock="9S")

    assert winning_line(position) == (DRAW, "8C", "7C", "6C")


@pytest.mark.parametrize("number", [2, 4, 5, 6, 7])
def test_the_last_winnable_move_is_followed_by_a_lost_one(number):
    game = careless_game(number, Rules.RELAXED, draws=0.3)
    verdicts = [winning_line(position) is not None for position in game.positions()]

    assert last_winnable(game) == verdicts.index(False) - 1 >= 0


def test_a_deal_that_never_could_be_won_has_no_last_winnable_move():
    assert last_winnable(dealt(1)) is None
    assert last_winnable(careless_game(1, Rules.CLASSIC)) is None


def test_undone_moves_do_not_count_towards_the_last_winnable_one():
    game = dealt(2).after_all(known_game()["moves"])

    assert last_winnable(game) == len(game.moves)
    assert last_winnable(game.rewound(5)) == 5
