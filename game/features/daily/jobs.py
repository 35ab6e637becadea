"""The search for a day's deal. It runs in a solver process, which alone loads Numba."""

from datetime import date
from typing import NamedTuple

from game.engine.deals import Deck, secret_deck
from game.engine.levels import Level
from game.engine.rules import Rules
from game.features.daily.model import DailyDeal
from game.model.game import pack_deck


class Search(NamedTuple):
    seed: str
    day: date
    rules: Rules
    level: Level
    # Which of the day's shuffles to try.
    attempts: range


def shuffle(seed: str, day: date, rules: Rules, attempt: int) -> Deck:
    return secret_deck(f"daily {day} {rules} {attempt} {seed}".encode())


def find_deal(search: Search) -> DailyDeal | None:
    """The first of these shuffles that the coach clears, and that has the level."""
    from game.solver.levels import find_daily

    seed, day, rules, level, attempts = search
    for attempt in attempts:
        deck = shuffle(seed, day, rules, attempt)
        if found := find_daily(rules, level, [deck]):
            _, playout, perfect = found
            return DailyDeal(
                deck=pack_deck(deck),
                par=playout.end.score,
                perfect=perfect,
                win_chance=round(playout.win_chance, 4),
                level=level,
            )
    return None
