"""Each reason is read back, and each of its claims is checked with the engine."""

import re

import pytest
from hypothesis import assume, given

from game.engine.cards import card_name, rank_name, rank_of
from game.engine.position import DRAW, Status
from game.engine.rules import Rules
from game.solver.coach import advice_from, advise
from game.solver.evaluation import Evaluator
from game.solver.hindsight import winning_line
from tests.solver.plain import (
    blind_values,
    clearing,
    coached_game,
    laid_out,
    replayed,
    seeded,
    small_positions,
    winning,
)

WORDS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
COUNTS = {"a": 1, "an": 1} | {word: count for count, word in enumerate(WORDS, 1)}
SENTENCES = re.compile(r"(Draw|Take the [^:]+): ([^.]+)\.(?: (.+), so clear what you can\.)?")


def name_of(card):
    return rank_name(rank_of(card))


def count_of(word):
    return COUNTS.get(word) or int(word)


def is_true_of_a_run(claim, position, run):
    end = replayed(position, run)
    column = position.columns[position.column_of(run[0])]
    shortened = [now for now in end.columns if now and now not in position.columns]
    match claim.removeprefix("it ").split():
        case ["wins", "the", "game"]:
            return position.after(run[0]).status is Status.WON
        case ["starts", "a", "run", "of", length]:
            return len(run) == count_of(length)
        case ["starts", "a", "run", "of", length, "that", "wins"]:
            return len(run) == count_of(length) and end.status is Status.WON
        case ["clears", count, rank]:
            return [name_of(card) for card in run[1:]].count(rank.rstrip("s")) == count_of(count)
        case ["frees", count, rank]:
            freed = [name_of(now[-1]) for now in shortened]
            return freed.count(rank.rstrip("s")) == count_of(count)
        case ["empties", "its", "column"]:
            return len(column) == 1
        case ["empties", count, "column" | "columns"]:
            return end.columns.count(()) - position.columns.count(()) == count_of(count)
        case ["uncovers", _, rank]:
            return name_of(column[-2]) == rank
        case ["shortens", "the", "tallest", "column"]:
            return sorted(map(len, position.columns))[-2] < len(column)
    return False


def is_true_of_a_draw(claim, position):
    if kept := re.fullmatch(r"keep the (.+) to play (an?|the) (\w+) on later", claim):
        (card,) = [card for card in position.playable if card_name(card) == kept[1]]
        waiting = [c for column in position.columns for c in column if name_of(c) == kept[3]]
        fits = position.rules.can_play(rank_of(waiting[0]), on=rank_of(card))
        return fits and (kept[2] == "the") == (len(waiting) == 1)
    if claim.startswith("waiting"):
        values = blind_values(position, clearing if "clear more cards" in claim else winning)
        return all(values[DRAW] > values[card] for card in position.playable)
    return claim == f"no card plays on the {name_of(position.waste)}" and not position.playable


def assert_reason_is_true(position):
    evaluation = Evaluator(position.sight).evaluate(position.sight)
    advice = advice_from(position.sight, evaluation)
    action, why, verdict = SENTENCES.fullmatch(advice.reason).groups()

    assert len(advice.reason) <= 140
    if advice.move == DRAW:
        assert action == "Draw"
        assert is_true_of_a_draw(why, position), advice.reason
    else:
        assert action == f"Take the {card_name(advice.move)}"
        for claim in why.split(" and "):
            assert is_true_of_a_run(claim, position, evaluation.run), advice.reason
    assert (verdict == "No win is left") == (advice.win_chance == 0)
    if verdict == "No win is left":
        assert winning_line(position) is None


@seeded(300)
@given(small_positions())
def test_reasons_in_small_positions_are_true(position):
    assume(position.status is Status.PLAYING)
    assert_reason_is_true(position)


@pytest.mark.parametrize(
    ("number", "rules"), [(1, "classic"), (2, "classic"), (3, "relaxed"), (4, "strict")]
)
def test_reasons_through_a_whole_game_are_true(number, rules):
    *positions, _ = coached_game(number, Rules(rules)).positions()
    for position in positions:
        assert_reason_is_true(position)


@pytest.mark.parametrize(
    ("columns", "stock", "reason"),
    [
        (["8C"], "", "Take the 8 of clubs: it wins the game."),
        (["TC 9C 8C"], "", "Take the 8 of clubs: it starts a run of three that wins."),
        (["8C", "2C"], "3D", "Take the 8 of clubs: it empties its column."),
        (["AC 8C"], "2D", "Take the 8 of clubs: it uncovers an Ace."),
        (["2C 3C 8C"], "4D", "it shortens the tallest column and uncovers a 3."),
        (["KC 9C 8C"], "QD", "it starts a run of two and frees a King."),
        (["KC QC JC TC", "9C 8C", "2C"], "3D", "it starts a run of six and clears a King."),
        (["9C", "8C", "2C"], "3D", "it starts a run of two and empties two columns."),
        (["2C"], "3D", "Draw: no card plays on the 7."),
        (["8C", "9C 3C"], "2D 7D", "Draw: keep the 8 of clubs to play the 9 on later."),
        (["2C 8C"], "", "it uncovers a 2. No win is left, so clear what you can."),
    ],
)
def test_each_kind_of_reason_reads_plainly(columns, stock, reason):
    position = laid_out(*columns, waste="7H", stock=stock)

    assert advise(position.sight).reason.endswith(reason)
    assert_reason_is_true(position)
