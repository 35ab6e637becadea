"""The socket commands of rounds."""

from typing import Annotated, Literal, assert_never

from msgspec import Meta
from msgspec.structs import replace

from game.analysis.client import SolverClient
from game.engine.rules import Rules
from game.features.opponents import roster
from game.features.rounds import computers, ending, holes, joining, matchmaking
from game.features.rounds.model import MOST_PLAYERS
from game.features.rounds.topic import RoundTopic
from game.web.socket.connection import Connection
from game.web.socket.feeds import Feeds
from game.web.socket.protocol import Command, OnVersion, Reply


class OnRound(Command, frozen=True, kw_only=True):
    round: str


class Round(Command, frozen=True, kw_only=True, tag="round"):
    rules: Rules = Rules.CLASSIC
    holes: Literal[1, 3, 9, 18]
    players: Annotated[int, Meta(ge=1, le=MOST_PLAYERS)] | None = None
    opponents: tuple[str, ...] = ()
    handicaps: bool = False


class Match(Command, frozen=True, kw_only=True, tag="match"):
    is_slow = True

    rules: Rules = Rules.CLASSIC
    # Without one, a person who is asking too, or else the computer nearest in handicap.
    opponent: str | None = None
    handicaps: bool = True


class Join(OnRound, frozen=True, tag="join"): ...


class Tee(OnRound, frozen=True, tag="tee"):
    hole: Annotated[int, Meta(ge=1)] | None = None


class Rematch(OnRound, frozen=True, tag="rematch"): ...


class Leave(OnRound, frozen=True, tag="leave"): ...


class RemovePlayer(OnRound, frozen=True, tag="remove_player"):
    seat: int


class CloseRound(OnRound, frozen=True, tag="close_round"): ...


class HandIn(OnVersion, frozen=True, tag="hand_in"):
    is_slow = True


async def handle(
    connection: Connection,
    solver: SolverClient,
    command: Round | Match | Join | Tee | Rematch | Leave | RemovePlayer | CloseRound | HandIn,
) -> Reply:
    caller = connection.caller
    services, feeds = caller.services, caller.services.get(Feeds)
    if isinstance(command, OnRound):
        command = replace(command, round=await joining.resolve(caller, command.round))
    match command:
        case Tee():
            game = await holes.tee(caller, command.round, command.hole)
            await feeds.subscribe(connection, RoundTopic(services, command.round))
            return connection.board(game)
        case Round():
            code = await joining.start(
                caller,
                command.id,
                command.rules,
                command.holes,
                command.players or 0,
                opponents=[roster.find(each).id for each in command.opponents],
                handicaps=command.handicaps,
            )
        case Match(opponent=str(opponent)):
            code = await matchmaking.against_computer(
                caller,
                command.id,
                command.rules,
                roster.find(opponent).id,
                handicaps=command.handicaps,
            )
        case Match():
            code = await matchmaking.against_anyone(
                caller, solver, command.id, command.rules, handicaps=command.handicaps
            )
        case Join(round=code):
            await joining.join(caller, code)
            # A process may have died between a computer's last hole and this.
            await computers.report_win(services, code)
        case Rematch():
            code = await joining.rematch(caller, command.round)
        case Leave(round=code):
            await ending.leave(caller, code)
        case RemovePlayer(round=code):
            await ending.remove(caller, code, command.seat)
        case CloseRound(round=code):
            await ending.close(caller, code)
        case HandIn():
            hole = await holes.hand_in(caller, command)
            card = await joining.find(services, code := hole.round)
            await services.get(computers.RoundComputers).wait_for(solver, card, hole.number)
        case _:
            assert_never(command)
    return await feeds.subscribe_and_reply(connection, RoundTopic(services, code))
