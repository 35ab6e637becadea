"""An opponent's game. It runs in a solver process, or in ``golf coach``."""

from game.engine.position import Move, Position
from game.solver.styles import Style


def play_out(question: tuple[Position, Style | None]) -> tuple[Move, ...]:
    from game.solver import bots, coach

    position, style = question
    return bots.play_out(position, style) if style else coach.play_out(position).moves
