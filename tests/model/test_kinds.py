import json

import pytest

from game.engine.deals import numbered_deck
from game.model import kinds
from game.model.documents import Part
from game.model.game import Game, pack_deck
from game.store import codec

DAILY = {"date": "2031-01-01", "par": 600, "perfect": 700, "ranked": True, "clean": True}
HOLE = {"round": "r", "number": 1, "holes": 1, "expires_ms": 1}


@pytest.mark.parametrize("number", [1, 2])
@pytest.mark.parametrize(
    ("fields", "name", "counts", "at_stake"),
    [
        ({}, "ordinary", True, True),
        ({"daily": DAILY}, "daily", True, False),
        ({"hole": HOLE}, "hole", False, False),
        ({"practice": True}, "practice", False, False),
    ],
)
def test_a_released_game_keeps_its_kind(number, fields, name, counts, at_stake):
    stored = {"format": number, "id": "g", "deck": pack_deck(numbered_deck(1)), "rules": "classic"}
    game = codec.decode(Game, json.dumps({**stored, "first_move_ms": 1, **fields}).encode(), "key")

    assert (game.kind.name, game.kind.counts_in_statistics) == (name, counts)
    assert game.is_at_stake == at_stake
    assert game.assisted == (number == 1 and name in ("ordinary", "practice"))
    assert codec.decode(Game, codec.encode(game), "key") == game


def test_a_new_kind_must_decide_every_rule_of_play():
    class Undecided(kinds.Kind, Part, tag="undecided"):
        counts_in_statistics = True

    with pytest.raises(TypeError, match=r"counts_in_win_streak, .*, seal"):
        kinds.register(Undecided)
    assert "undecided" not in kinds.REGISTRY
