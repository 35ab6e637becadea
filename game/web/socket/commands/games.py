"""Opening and dealing games."""

from typing import Annotated, assert_never

from msgspec import Meta

from game.analysis.client import SolverClient
from game.engine.deals import parse_deal_number
from game.engine.levels import Level
from game.engine.rules import Rules
from game.model.errors import BadMessageError
from game.play import dealing, finding
from game.play.dealing import Deal
from game.play.levels import LevelledDeals
from game.players import ids
from game.players.services import Services
from game.web.socket.connection import Connection
from game.web.socket.protocol import Command, OnGame, Reply


class Open(Command, frozen=True, kw_only=True, tag="open"):
    game: str | None = None
    # These two are used only if there is no current game.
    rules: Rules = Rules.CLASSIC
    level: Level | None = None

    @property
    def is_slow(self) -> bool:
        return self.level is not None


class New(Command, frozen=True, kw_only=True, tag="new"):
    rules: Rules = Rules.CLASSIC
    deal: str | None = None
    level: Level | None = None

    @property
    def is_slow(self) -> bool:
        return self.level is not None


class Deals(Command, frozen=True, kw_only=True, tag="deals"):
    is_slow = True

    rules: Rules = Rules.CLASSIC
    level: Level
    count: Annotated[int, Meta(ge=1, le=5)] = 1


class Visible(OnGame, frozen=True, kw_only=True, tag="visible"):
    visible: bool


class Ping(Command, frozen=True, tag="ping"): ...


class Pong(Reply, kw_only=True, tag="pong"):
    owner: str
    # Of the players who were merged into this one. Their unsynced games are this player's.
    former_owners: list[str]


class DealsReply(Reply, kw_only=True, tag="deals"):
    numbers: list[str]


async def handle(
    connection: Connection, solver: SolverClient, command: Open | New | Deals | Visible | Ping
) -> Reply:
    caller = connection.caller
    match command:
        case Ping():
            return Pong(
                owner=ids.owner_tag(caller.player_id),
                former_owners=list(map(ids.owner_tag, caller.merged_ids)),
            )
        case Deals():
            ready = caller.services.get(LevelledDeals)
            numbers = await ready.take(solver, command.rules, command.level, command.count)
            return DealsReply(numbers=list(map(str, numbers)))
        case Open() if command.game is not None:
            game = await dealing.open_by_id(caller, command.game)
        case Open():
            deal = await finding.first_deal(caller, solver, command.rules, command.level)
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
    if command.deal is not None and command.is_slow:
        raise BadMessageError("one_kind_of_deal")
    if command.level:
        (number,) = await services.get(LevelledDeals).take(solver, command.rules, command.level)
        return Deal(command.rules, number, command.level)
    if command.deal is not None:
        return Deal(command.rules, parse_deal_number(command.deal))
    return Deal(command.rules, dealing.random_number(services))
