from datetime import date

import pytest

from game.engine.deals import numbered_deck
from game.engine.rules import Rules
from game.model.game import Game, pack_deck
from game.model.kinds import DailyFacts, HoleFacts, Kind

DAILY = DailyFacts(date=date(2031, 1, 1), par=600, perfect=700, ranked=True, clean=True)
HOLE = HoleFacts(round="r", number=1, holes=1, expires_ms=1)


@pytest.mark.parametrize(
    ("fields", "name", "counts", "at_stake"),
    [
        ({}, "ordinary", True, True),
        ({"daily": DAILY}, "daily", True, False),
        ({"hole": HOLE}, "hole", False, False),
        ({"practice": True}, "practice", False, False),
    ],
)
def test_the_kind_follows_from_the_stored_fields(fields, name, counts, at_stake):
    deck = pack_deck(numbered_deck(1))
    game = Game(id="g", deck=deck, rules=Rules.CLASSIC, first_move_ms=1, **fields)

    assert (game.kind.name, game.kind.counts_in_statistics) == (name, counts)
    assert game.is_at_stake == at_stake


def test_a_new_kind_inherits_no_answer():
    assert Kind.__abstractmethods__ == {name for name in vars(Kind) if not name.startswith("_")}
