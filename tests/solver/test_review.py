from dataclasses import replace

import pytest

from benchmarks._claims import holds
from game.engine.deals import numbered_deck
from game.engine.history import History
from game.engine.position import DRAW, Status
from game.engine.rules import Rules
from game.solver.answers import Habit, first_run
from game.solver.coach import advise
from game.solver.review import attempt, grade
from tests.features.history.games import played_out
from tests.known import known_game
from tests.solver.plain import blind_values, careless_game, clearing, coached, coached_game, dealt


def assert_books_balance(game, grades):
    chance = grades.opening_chance
    for step in grades.steps:
        assert step.chance == pytest.approx(chance - step.cost + step.luck, abs=1e-12)
        assert 0 <= step.chance <= 1
        assert step.cost >= 0
        assert step.move == DRAW or step.luck == 0
        assert step.cards_cost >= 0
        assert (step.better is None) == (step.cost == step.cards_cost == 0)
        chance = step.chance
    assert tuple(step.move for step in grades.steps) == game.moves
    assert chance == (game.position.status is Status.WON)


@pytest.mark.parametrize("number", [2, 3])
def test_grades_that_stop_at_a_mistake_go_on_to_the_same_end(number):
    game = careless_game(number, Rules.CLASSIC)

    begun = grade(game, stop_at_mistake=True)

    *before, last = begun.steps
    assert last.mistake
    assert not any(step.mistake for step in before)
    assert len(begun.steps) < len(game.moves)
    assert grade(game, begun) == grade(game)


def test_a_needless_draw_gets_its_luck_when_the_grades_go_on():
    game = History.dealt(numbered_deck(2), Rules.CLASSIC).after_all([DRAW] * 2)
    begun = grade(game, stop_at_mistake=True)
    ending_with_it = game.rewound(len(begun.steps))

    whole = grade(ending_with_it, begun)

    assert (begun.steps[-1].mistake, begun.steps[-1].luck) == (True, 0)
    assert whole.steps[-1].luck != 0
    assert whole == grade(ending_with_it)


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize("number", [2, 3])
def test_following_the_coach_costs_nothing(number, rules):
    playout, game = coached(number, rules), coached_game(number, rules)

    grades = grade(game)

    assert_books_balance(game, grades)
    assert grades.opening_chance == playout.win_chance
    assert {(step.cost, step.cards_cost) for step in grades.steps} == {(0, 0)}


@pytest.mark.parametrize(("number", "draws"), [(2, 0), (3, 0.15), (4, 0.4), (5, 1)])
def test_careless_moves_are_charged_and_shown_the_hint(number, draws):
    game = careless_game(number, Rules.RELAXED, draws)

    grades = grade(game)

    assert_books_balance(game, grades)
    steps = zip(game.positions(), grades.steps, strict=False)
    mistakes = [(position, step) for position, step in steps if step.mistake]
    assert mistakes
    for position, step in mistakes:
        hint = advise(position.sight)
        assert step.better == replace(hint, reason=step.better.reason, named=step.better.named)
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


def test_a_hopeless_game_is_graded_in_cards():
    game = played_out(dealt(1))

    worst = max(grade(game).steps, key=lambda step: step.cards_cost)

    assert (game.position.cards_left, worst.move, worst.habit) == (18, "AC", Habit.SHORT_RUN)
    assert worst.cost < 0.01
    assert worst.cards_cost == pytest.approx(3.7, abs=0.1)


def test_late_in_a_lost_game_the_cost_in_cards_is_exact():
    game = played_out(dealt(5008))
    late = [
        (at, step)
        for at, step in zip(game.positions(), grade(game).steps, strict=False)
        if len(at.stock) <= 5 and step.better
    ]

    assert late
    for position, step in late:
        values = blind_values(position, clearing)
        given_away = float(values[step.better.move] - values[step.move])
        assert step.cards_cost == pytest.approx(given_away, abs=1e-4)


@pytest.mark.parametrize(
    ("number", "rules"), [(5001, "classic"), (5008, "classic"), (2, "relaxed")]
)
def test_each_mistakes_reason_tells_it_from_the_better_move(number, rules):
    game = played_out(dealt(number, Rules(rules)))
    facts = [
        (step.better.reason.params["why"], at, step.better.run, first_run(game.moves[at.moves :]))
        for at, step in zip(game.positions(), grade(game).steps, strict=False)
        if step.mistake
    ]

    assert len(facts) > 2
    assert [each for each in facts if each[0].code != "why_deep" and not holds(*each)] == []


def test_a_second_try_is_good_only_if_it_is_no_mistake():
    sight = played_out(dealt(1)).rewound(3).position.sight

    tries = {move: attempt(sight, ("AC",), move) for move in ("3S", "AC", DRAW)}

    assert [move for move, each in tries.items() if each.is_good] == ["3S"]
    assert {each.better.move for each in tries.values()} == {"3S"}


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
