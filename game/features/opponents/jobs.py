"""An opponent's game. It runs in a solver process, or in ``golf coach``."""

from game.engine.position import Move, Position
from game.solver import styles


def play_out(question: tuple[Position, styles.Style | None]) -> tuple[Move, ...]:
    position, style = question
    if style:
        return styles.play_out(position, style)
    from game.solver import coach

    return coach.play_out(position).moves
