"""Simulated players in plain Python. They share no code with the one that sets the levels."""

import random
from collections.abc import Callable
from typing import Final, TypeAlias

from game.engine.history import History
from game.engine.position import DRAW, Move, Position, Status

# Picks one of ``position.playable``, which is not empty.
Player: TypeAlias = Callable[[Position, random.Random], Move]


def any_card(position: Position, chooser: random.Random) -> Move:
    return chooser.choice(position.playable)


def casual(position: Position, chooser: random.Random) -> Move:
    """Any card a quarter of the time, and otherwise the leftmost of the tallest columns."""
    if chooser.random() < 0.25:
        return any_card(position, chooser)
    return max(position.playable, key=lambda card: len(position.columns[position.column_of(card)]))


def longest_run(position: Position, chooser: random.Random) -> Move:
    cards = chooser.sample(position.playable, len(position.playable))
    return max(cards, key=lambda card: _longest_from(position.after(card)))


PLAYERS: Final[dict[str, Player]] = {
    "any card": any_card,
    "casual": casual,
    "longest run": longest_run,
}


def wins(position: Position, player: Player, chooser: random.Random) -> bool:
    """One game, drawing only when nothing plays."""
    while (playable := position.playable) or position.status is Status.PLAYING:
        position = position.after(
            player(position, chooser) if len(playable) > 1 else (*playable, DRAW)[0]
        )
    return position.status is Status.WON


def played_out(
    game: History, player: Player, needless_draws: float, chooser: random.Random
) -> History:
    """To its end. That share of the time, the player draws although a card plays."""
    while (position := game.position).status is Status.PLAYING:
        draws = position.stock and (not position.playable or chooser.random() < needless_draws)
        game = game.after(DRAW if draws else player(position, chooser))
    return game


def _longest_from(position: Position) -> int:
    return max((1 + _longest_from(position.after(card)) for card in position.playable), default=0)
