import pytest

from game.engine.cards import DECK
from game.engine.deals import LAST_DEAL_NUMBER, numbered_deck, parse_deal_number, secret_deck
from game.engine.errors import MalformedError
from game.engine.position import Position
from game.engine.rules import Rules
from tests.known import LAYOUTS


@pytest.mark.parametrize("layout", LAYOUTS, ids=lambda layout: layout["deal"])
def test_numbered_deals_match_pysolfc(layout):
    position = Position.dealt(numbered_deck(int(layout["deal"])), Rules.CLASSIC)

    assert layout["board"].splitlines() == [
        "Talon: " + " ".join(position.stock),
        "Foundations: " + position.waste,
        *map(" ".join, position.columns),
    ]


@pytest.mark.parametrize(
    "text", ["", "0", "000", "-1", "+1", " 1", "1\n", "1_0", "1.0", "1e3", "\u0663", "1" + "0" * 20]
)
def test_text_that_is_no_deal_number_is_refused(text):
    with pytest.raises(MalformedError, match="bad_deal_number"):
        parse_deal_number(text)


def test_the_last_deal_number_is_read_exactly():
    assert parse_deal_number("9" * 20) == LAST_DEAL_NUMBER


@pytest.mark.parametrize("number", [0, -1, LAST_DEAL_NUMBER + 1])
def test_numbers_out_of_range_have_no_deck(number):
    with pytest.raises(MalformedError):
        numbered_deck(number)


def test_secret_decks_are_whole_and_put_every_card_everywhere():
    decks = [secret_deck(b"seed %d" % index) for index in range(1000)]

    assert all(sorted(deck) == sorted(DECK) for deck in decks)
    assert len(set(decks)) == len(decks)
    assert {deck[0] for deck in decks} == {deck[-1] for deck in decks} == set(DECK)
