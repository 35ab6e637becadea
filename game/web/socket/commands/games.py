"""Opening and dealing games."""

from typing import assert_never

from game.analysis.client import SolverClient
from game.engine.deals import parse_deal_number
from game.engine.rules import Rules
from game.model.errors import BadMessageError
from game.play import dealing, finding
from game.play.dealing import Deal
from game.players.services import Services
from game.web.socket.connection import Connection
from game.web.socket.protocol import Command, OnGame, Reply


class Open(Command, frozen=True, kw_only=True, tag="open"):
    game: str | None = None
    rules: Rules = Rules.CLASSIC


class New(Command, frozen=True, kw_only=True, tag="new"):
    rules: Rules = Rules.CLASSIC
    deal: str | None = None
    winnable: bool = False

    @property
    def is_slow(self) -> bool:
        return self.winnable


class Visible(OnGame, frozen=True, kw_only=True, tag="visible"):
    visible: bool


class Ping(Command, frozen=True, tag="ping"): ...


class Pong(Reply, tag="pong"): ...


async def handle(
    connection: Connection, solver: SolverClient, command: Open | New | Visible | Ping
) -> Reply:
    caller = connection.caller
    match command:
        case Ping():
            return Pong()
        case Open() if command.game is not None:
            game = await dealing.open_by_id(caller, command.game)
        case Open():
            deal = Deal(command.rules, dealing.random_number(caller.services))
            game = await dealing.open_current(caller, otherwise=deal)
        case New():
            deal = await _deal_for(caller.services, solver, command)
            game = await dealing.new_game(caller, command.id, deal)
        case Visible():
            game = await dealing.set_visible(caller, command.game, command.visible)
        case _:
            assert_never(command)
    return connection.board(game)


async def _deal_for(services: Services, solver: SolverClient, command: New) -> Deal:
    if command.deal is not None and command.winnable:
        raise BadMessageError("one_kind_of_deal")
    if command.deal is not None:
        return Deal(command.rules, parse_deal_number(command.deal))
    if command.winnable:
        return await finding.winnable_deal(services, solver, command.rules)
    return Deal(command.rules, dealing.random_number(services))
