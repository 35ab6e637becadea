"""Compile every kernel, or load it from the cache, before a player has to wait for it."""

from game.engine.deals import numbered_deck
from game.engine.levels import Level
from game.engine.position import Position
from game.engine.rules import Rules
from game.solver.coach import advise
from game.solver.hindsight import best, winning_line
from game.solver.levels import find_deal


def warm_up() -> None:
    # This deal can be won, and is too big to search in full: between them, every kernel runs.
    position = Position.dealt(numbered_deck(2), Rules.RELAXED)
    winning_line(position)
    best(position)
    advise(position.sight)
    find_deal(Rules.RELAXED, Level.EASY, [2])
