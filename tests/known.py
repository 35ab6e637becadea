"""Deals whose layouts, winning lines and solutions are known."""

import json
from pathlib import Path

_KNOWN = json.loads((Path(__file__).parent / "data" / "known-deals.json").read_text())

LAYOUTS = _KNOWN["layouts"]
GAMES = [{**game, "moves": game["moves"].split()} for game in _KNOWN["games"]]
ANSWERS = _KNOWN["answers"]


def known_game(deal="2", rules="classic"):
    return next(game for game in GAMES if (game["deal"], game["rules"]) == (deal, rules))
