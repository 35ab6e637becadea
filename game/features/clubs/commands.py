"""The socket commands of clubs."""

from contextlib import suppress
from typing import Literal, TypeAlias, assert_never

from game.analysis.client import SolverClient
from game.engine.rules import Rules
from game.features.clubs import finding, managing, membership, model
from game.features.clubs.topic import ClubTopic
from game.features.clubs.view import ClubGone
from game.features.rounds.topic import RoundTopic
from game.model import days
from game.model.errors import NotFoundError
from game.players import ids
from game.web.socket.connection import Connection
from game.web.socket.feeds import Feeds
from game.web.socket.protocol import Command, Reply


class InZone(Command, frozen=True, kw_only=True):
    zone: str | None = None


class OnClub(InZone, frozen=True, kw_only=True):
    club: str


class StartClub(InZone, frozen=True, kw_only=True, tag="club"):
    name: str
    handicaps: bool = False


class JoinClub(OnClub, frozen=True, tag="join_club"): ...


class WatchClub(OnClub, frozen=True, tag="watch_club"): ...


class EditClub(OnClub, frozen=True, kw_only=True, tag="edit_club"):
    name: str | None = None
    assisted_counts: bool | None = None
    handicaps: bool | None = None


class RemoveMember(OnClub, frozen=True, kw_only=True, tag="remove_member"):
    member: str


class ReplaceLink(OnClub, frozen=True, tag="replace_link"): ...


class ClubRound(OnClub, frozen=True, kw_only=True, tag="club_round"):
    rules: Rules = Rules.CLASSIC
    holes: Literal[1, 3, 9, 18]


class LeaveClub(OnClub, frozen=True, tag="leave_club"): ...


class DeleteClub(OnClub, frozen=True, tag="delete_club"): ...


_AsMember: TypeAlias = WatchClub | EditClub | RemoveMember | ReplaceLink | ClubRound


async def handle_joining(
    connection: Connection, solver: SolverClient, command: StartClub | JoinClub
) -> Reply:
    caller, zone = connection.caller, days.parse_zone(command.zone)
    if isinstance(command, StartClub):
        club = await membership.start(caller, command.id, command.name, zone, command.handicaps)
    else:
        club = await membership.join(caller, command.club, zone)
    topic = ClubTopic(caller.services, club.code, zone)
    return await caller.services.get(Feeds).subscribe_and_reply(connection, topic)


async def handle_member(connection: Connection, solver: SolverClient, command: _AsMember) -> Reply:
    caller, zone = connection.caller, days.parse_zone(command.zone)
    club, feeds = await finding.find_joined(caller, command.club), caller.services.get(Feeds)
    match command:
        case WatchClub():
            pass
        case EditClub():
            await managing.edit(caller, club, command.name, command.assisted_counts, zone)
            if command.handicaps is not None:
                await managing.choose_handicaps(caller, club, command.handicaps, zone)
        case RemoveMember():
            await managing.remove_member(caller, club, command.member, zone)
        case ReplaceLink():
            await managing.replace_link(caller, club, command.id)
        case ClubRound():
            code = await managing.start_round(
                caller, club, command.id, command.rules, command.holes
            )
            return await feeds.subscribe_and_reply(connection, RoundTopic(caller.services, code))
        case _:
            assert_never(command)
    return await feeds.subscribe_and_reply(connection, ClubTopic(caller.services, club.code, zone))


async def handle_leaving(
    connection: Connection, solver: SolverClient, command: LeaveClub | DeleteClub
) -> Reply:
    """A repeat finds the player outside the club, or no club, and gets the same reply."""
    caller, zone = connection.caller, days.parse_zone(command.zone)
    if isinstance(command, DeleteClub):
        with suppress(NotFoundError):
            await managing.delete(caller, await finding.find(caller, command.club))
    elif ids.is_id(model.plain_code(command.club)):
        await membership.leave(caller, model.club_id(command.club), zone)
    return ClubGone(club=command.club)
