"""Moves, and taking them back."""

from typing import TypeAlias, assert_never

from game.analysis.client import SolverClient
from game.engine.cards import is_card
from game.engine.history import History
from game.engine.position import DRAW
from game.model.errors import BadMessageError
from game.play.moves import Step, make_move
from game.runtime import metrics
from game.web.socket.connection import Connection
from game.web.socket.protocol import MoveCount, OnVersion, Reply


class Play(OnVersion, frozen=True, kw_only=True, tag="play"):
    card: str


class Draw(OnVersion, frozen=True, tag="draw"): ...


class Undo(OnVersion, frozen=True, tag="undo"): ...


class Redo(OnVersion, frozen=True, tag="redo"): ...


class Restart(OnVersion, frozen=True, tag="restart"): ...


class Rewind(OnVersion, frozen=True, kw_only=True, tag="rewind"):
    moves: MoveCount


MoveCommand: TypeAlias = Play | Draw | Undo | Redo | Restart | Rewind


async def handle(connection: Connection, solver: SolverClient, command: MoveCommand) -> Reply:
    game = await make_move(connection.caller, command, _step_of(command))
    metrics.MOVES.inc()
    return connection.board(game)


def _step_of(command: MoveCommand) -> Step:
    match command:
        case Play(card=card):
            if not is_card(card):
                raise BadMessageError("bad_card")
            return lambda history: history.after(card)
        case Draw():
            return lambda history: history.after(DRAW)
        case Undo():
            return History.undone
        case Redo():
            return History.redone
        case Restart():
            return History.restarted
        case Rewind(moves=moves):
            return lambda history: history.rewound(moves)
        case _:
            assert_never(command)
