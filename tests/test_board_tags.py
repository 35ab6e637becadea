import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from game.engine.cards import DECK, rank_of
from game.templatetags.board import board_title
from game.templatetags.cards import card, card_back

ART = ElementTree.parse(Path(__file__).parents[1] / "static/img/deck.svg")
PARTS = {part.get("id"): part for part in ART.iter() if part.get("id")}


def shapes(name):
    """The parts that a part of the deck is drawn from, all the way down."""
    used = [use.get("href")[1:] for use in PARTS[name].iter() if use.get("href")]
    return [shape for part in used for shape in shapes(part)] or [name]


def test_the_deck_has_every_part_that_a_card_names():
    markup = "".join(map(card, DECK)) + card_back()
    names = set(re.findall(r'deck\.svg#([^"]+)"', markup))
    assert len(names) == 52 + 13 + 4
    assert all(shapes(name) for name in names)


def test_a_number_card_has_that_many_pips_of_its_own_suit():
    for code in DECK:
        if 2 <= rank_of(code) <= 10:
            columns = shapes(f"face-{code}")
            assert {name[0] for name in columns} == {code[1]}
            assert sum(PARTS[name].get("d").count("M") for name in columns) == rank_of(code)


@pytest.mark.parametrize("text", ["", "1S", "7h", "<b"])
def test_only_cards_are_drawn(text):
    with pytest.raises(ValueError, match="Not a card"):
        card(text)


def test_a_shared_daily_is_titled_with_its_day_and_rules():
    start = {"kind": "daily", "date": "2026-12-05", "rules": "relaxed"}
    assert board_title(start) == "Daily deal, 5 December 2026 (Relaxed)"
