"""Games that a browser dealt or played by itself."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from game.analysis.client import SolverClient
from game.engine.messages import Message
from game.model import limits
from game.play.sync import batch
from game.play.sync.entries import Entry
from game.play.sync.receipts import Outcome
from game.web.board import BoardView, board_view
from game.web.record import load_record, record_view
from game.web.socket.connection import Connection
from game.web.socket.protocol import Command, Reply


class Sync(Command, frozen=True, kw_only=True, tag="sync"):
    device: Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{1,64}\Z")]
    games: Annotated[list[Entry], Meta(max_length=limits.GAMES_A_SYNC)]


class SyncResult(Struct, kw_only=True, omit_defaults=True):
    game: str
    outcome: Outcome
    board: BoardView | None = None
    copy: str | None = None
    set_aside: str | None = None
    message: Message | None = None


class SyncReply(Reply, kw_only=True, tag="synced"):
    results: list[SyncResult]
    record: dict[str, Any]


async def handle(connection: Connection, solver: SolverClient, command: Sync) -> Reply:
    caller = connection.caller
    synced = await batch.sync(caller, command.device, command.games)
    record = caller.latest_record or await load_record(caller)
    now_ms = caller.services.now_ms()
    reply = SyncReply(results=[], record=record_view(record, caller.player_id))
    for each in synced:
        # The browser knows the boards that were simply stored.
        needs_board = each is synced[-1] or each.outcome is not Outcome.STORED
        reply.results.append(
            SyncResult(
                game=each.game_id,
                outcome=each.outcome,
                board=board_view(each.game, now_ms) if each.game and needs_board else None,
                copy=each.copy,
                set_aside=each.set_aside,
                message=each.message,
            )
        )
    return reply
