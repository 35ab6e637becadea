"""The shuffles from which a day's deal is picked."""

import itertools
from collections.abc import Iterator
from datetime import date

from game.engine.deals import Deck, secret_deck
from game.engine.rules import Rules


def shuffles(seed: str, day: date, rules: Rules) -> Iterator[Deck]:
    for attempt in itertools.count():
        yield secret_deck(f"daily {day} {rules} {attempt} {seed}".encode())
