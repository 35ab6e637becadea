"""What a founder can do to a club, and the round that any member can start for it."""

import asyncio
from collections.abc import Callable
from typing import Final

from game.engine.rules import Rules
from game.features.clubs import finding, membership, model
from game.features.clubs.model import Club
from game.features.rounds import joining
from game.model.errors import NotAllowedError
from game.players.caller import Caller
from game.players.services import Services

_FORMER_CODES_KEPT: Final = 20
_BARRED_KEPT: Final = 200


async def edit(caller: Caller, club: Club, name: str | None, assisted_counts: bool | None) -> None:
    cleaned = None if name is None else model.cleaned_name(name)

    def change(club: Club) -> None:
        club.name = cleaned or club.name
        if assisted_counts is not None:
            club.assisted_counts = assisted_counts

    await _as_founder(caller, club, change)


async def replace_link(caller: Caller, club: Club, command_id: str) -> None:
    code = model.new_code(caller.player_id, command_id, of_club=club.id)

    def change(club: Club) -> None:
        if code != club.code and code not in club.former_codes:
            club.former_codes = [*club.former_codes, club.code][-_FORMER_CODES_KEPT:]
            club.code, club.barred = code, []

    await _as_founder(caller, club, change)


async def remove_member(caller: Caller, club: Club, tag: str) -> None:
    player = club.player_tagged(tag)

    def change(club: Club) -> None:
        if player == club.founder:
            raise NotAllowedError("founder_must_leave")
        if player:
            bar(club, player)

    await _as_founder(caller, club, change)
    if player:
        await membership.drop_from_list(caller.services, player, club.id)


def bar(club: Club, player: str) -> None:
    if player in club.players:
        club.drop(player)
        club.barred = [*club.barred, club.tag_of(player)][-_BARRED_KEPT:]


async def delete(caller: Caller, club: Club) -> None:
    await _as_founder(caller, club, lambda club: club.members.clear())
    await drop_from_lists(caller.services, club)


async def drop_from_lists(services: Services, club: Club) -> None:
    drops = (membership.drop_from_list(services, player, club.id) for player in club.players)
    await asyncio.gather(*drops)


async def start_round(caller: Caller, club: Club, command_id: str, rules: Rules, holes: int) -> str:
    code = await joining.start(caller, command_id, rules, holes, len(club.members))

    def change(club: Club) -> None:
        club.round = code

    await finding.change(caller.services, club.id, change)
    return code


async def _as_founder(caller: Caller, club: Club, change: Callable[[Club], None]) -> None:
    def checked(stored: Club) -> None:
        if stored.founder != caller.player_id:
            raise NotAllowedError("founder_only")
        change(stored)

    async with caller.limiter.charge(model.CHANGES):
        await finding.change(caller.services, club.id, checked)
