import pytest

from game.engine.deals import numbered_deck
from game.engine.levels import Level
from game.engine.position import Position
from game.engine.rules import Rules
from game.play import finding
from game.solver.levels import level_of
from tests.support.in_process import solver_of


def level_of_number(number, rules):
    return level_of(Position.dealt(numbered_deck(int(number)), Rules(rules)))


@pytest.mark.parametrize(
    ("rules", "level"), [("classic", "easy"), ("strict", "medium"), ("relaxed", "hard")]
)
def test_a_deal_by_level_is_a_numbered_deal_of_that_level(tab, rules, level):
    board, repeated = (tab.do("new", id="once", rules=rules, level=level) for _ in range(2))

    assert (board["kind"], board["level"], repeated) == ("ordinary", level, board)
    assert level_of_number(board["deal"], rules) == level


def test_deals_to_keep_on_a_device_are_fresh_each_time(tab):
    numbers = [
        number
        for _ in range(3)
        for number in tab.do("deals", rules="relaxed", level="easy", count=3)["numbers"]
    ]

    assert len(set(numbers)) == len(numbers) >= 3
    assert {level_of_number(number, "relaxed") for number in numbers} == {"easy"}


def test_open_uses_a_level_only_for_a_player_with_no_game(site, tab, open_socket):
    tab.do("deals", level="easy")
    shuffled = tab.do("open")

    assert tab.do("open", level="easy")["game"] == shuffled["game"]
    assert (shuffled["level"], open_socket(site).do("open", level="easy")["level"]) == (
        None,
        "easy",
    )


@pytest.mark.parametrize("rules", Rules)
async def test_a_first_deal_is_easy_even_if_the_solver_is_not_ready(caller, monkeypatch, rules):
    monkeypatch.setattr(finding, "_FIRST_EASY_SECONDS", 0)
    deal = await finding.first_deal(caller, solver_of(caller), rules, Level.EASY)

    assert (deal.number in finding.KNOWN_EASY[rules], deal.level) == (True, "easy")
    assert {level_of_number(number, rules) for number in finding.KNOWN_EASY[rules]} == {"easy"}


@pytest.mark.parametrize("fields", [{"level": "brutal"}, {"level": "easy", "deal": "2"}])
def test_a_bad_level_is_refused(tab, fields):
    assert tab.refusal("new", **fields) == "bad_message"
