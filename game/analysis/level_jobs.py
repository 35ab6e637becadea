"""The search for a deal of a level. Like those in ``jobs``, it runs in a solver process."""

from collections.abc import Sequence

from game.engine.levels import Level
from game.engine.position import Position
from game.engine.rules import Rules


def find_deal(search: tuple[Rules, Level, Sequence[int]]) -> int | None:
    from game.solver import levels

    return levels.find_deal(*search)


def hard_step(position: Position) -> Position | None:
    from game.solver import levels

    return levels.hard_step(position)
