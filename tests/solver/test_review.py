from dataclasses import replace

import pytest

from game.engine.history import History
from game.engine.position import DRAW, Status
from game.engine.rules import Rules
from game.solver.coach import advise
from game.solver.review import grade
from tests.known import known_game
from tests.solver.plain import blind_values, careless_game, coached, coached_game, dealt


def assert_books_balance(game, grades):
    chance = grades.opening_chance
    for step in grades.steps:
        assert step.chance == pytest.approx(chance - step.cost + step.luck, abs=1e-12)
        assert 0 <= step.chance <= 1
        assert step.cost >= 0
        assert step.move == DRAW or step.luck == 0
        assert (step.better is None) == (step.cost == 0)
        chance = step.chance
    assert tuple(step.move for step in grades.steps) == game.moves
    assert chance == (game.position.status is Status.WON)


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize("number", [2, 3])
def test_following_the_coach_costs_nothing(number, rules):
    playout, game = coached(number, rules), coached_game(number, rules)

    grades = grade(game)

    assert_books_balance(game, grades)
    assert grades.opening_chance == playout.win_chance
    assert {step.cost for step in grades.steps} == {0}


@pytest.mark.parametrize(("number", "draws"), [(2, 0), (3, 0.15), (4, 0.4), (5, 1)])
def test_careless_moves_are_charged_and_shown_the_hint(number, draws):
    game = careless_game(number, Rules.RELAXED, draws)

    grades = grade(game)

    assert_books_balance(game, grades)
    steps = zip(game.positions(), grades.steps, strict=False)
    mistakes = [(position, step) for position, step in steps if step.cost]
    assert mistakes
    for position, step in mistakes:
        assert step.better == advise(position.sight)
        assert step.better.move != step.move


def test_a_win_that_defies_the_coach_still_ends_at_certainty():
    game = dealt(2).after_all(known_game()["moves"])

    assert_books_balance(game, grade(game))


def test_late_in_the_game_a_move_costs_exactly_what_it_gives_up():
    game = coached_game(2)
    charged = 0
    for count, position in enumerate(game.positions()):
        if len(position.stock) != 5:
            continue
        values = blind_values(position)
        for move, value in values.items():
            cost = grade(game.rewound(count).after(move)).steps[-1].cost

            assert cost == pytest.approx(float(max(values.values()) - value), abs=1e-6)
            charged += cost > 0
    assert charged


def test_grades_do_not_depend_on_undrawn_cards():
    game = careless_game(3, Rules.RELAXED).rewound(12)
    drawn = len(game.deck) - len(game.position.stock)
    deck = game.deck[:drawn] + game.deck[drawn:][::-1]
    other = History.replayed(deck, Rules.RELAXED, game.played, 12)

    assert other.position == replace(game.position, stock=game.position.stock[::-1])
    assert grade(other) == grade(game)


def test_an_untouched_deal_has_a_chance_and_no_steps():
    grades = grade(dealt(2))

    assert grades.steps == ()
    assert grades.opening_chance == advise(dealt(2).position.sight).win_chance
