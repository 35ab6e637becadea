"""What a founder can do to a club, and the round that any member can start for it."""

import asyncio
from collections.abc import Callable
from datetime import date, tzinfo
from typing import Final

from game.engine.rules import Rules
from game.features.clubs import allowances, finding, membership, model, weeks
from game.features.clubs.model import Club, WeekRule
from game.features.rounds import joining
from game.model.errors import NotAllowedError
from game.players.caller import Caller
from game.players.services import Services

_FORMER_CODES_KEPT: Final = 20


async def edit(
    caller: Caller, club: Club, name: str | None, assisted_counts: bool | None, zone: tzinfo
) -> None:
    ended = membership.last_ended_week(caller.services, zone)
    cleaned = None if name is None else model.cleaned_name(name)

    def change(club: Club) -> None:
        club.name = cleaned or club.name
        if assisted_counts is not None:
            club.kept_rule = WeekRule(monday=ended, assisted_counts=club.counts_assisted(ended))
            club.assisted_counts = assisted_counts

    await _as_founder(caller, club, change)


async def choose_handicaps(caller: Caller, club: Club, handicaps: bool, zone: tzinfo) -> None:
    monday = await _first_week_not_under_way(caller, club, zone)
    await _as_founder(caller, club, lambda club: allowances.choose(club, handicaps, monday))


async def _first_week_not_under_way(caller: Caller, club: Club, zone: tzinfo) -> date:
    """A week in which anyone but the founder has a place goes on as it began."""
    this_week = membership.last_ended_week(caller.services, zone) + model.WEEK
    running = await weeks.load(caller.services, club, [this_week, this_week + model.WEEK])
    later = [
        monday + model.WEEK
        for monday, week in running.items()
        for rows in week.tables.values()
        if any(row.place and row.member != club.members[0].number for row in rows)
    ]
    return max([this_week, *later])


async def replace_link(caller: Caller, club: Club, command_id: str) -> None:
    code = model.new_code(caller.player_id, command_id, of_club=club.id)

    def change(club: Club) -> None:
        if code != club.code and code not in club.former_codes:
            club.former_codes = [*club.former_codes, club.code][-_FORMER_CODES_KEPT:]
            club.code, club.barred, club.reading_code = code, [], None

    await _as_founder(caller, club, change)


async def remove_member(caller: Caller, club: Club, tag: str, zone: tzinfo) -> None:
    """A week that has ended, or that the member leads, is played out with them in it."""
    services, player = caller.services, club.player_tagged(tag)
    _require_founder(caller, club)
    if player == club.founder:
        raise NotAllowedError("founder_must_leave")
    if player is None:
        return
    async with caller.limiter.charge(model.CHANGES):
        ended, member = membership.last_ended_week(services, zone), club.member(player)
        running = await weeks.load(services, club, [ended + model.WEEK, ended + 2 * model.WEEK])
        led = [
            monday
            for monday, week in running.items()
            for rows in week.tables.values()
            if member and any((row.member, row.place) == (member.number, 1) for row in rows)
        ]
        await membership.drop(services, player, club.id, max([ended, *led]), bar=True)


async def delete(caller: Caller, club: Club) -> None:
    await _as_founder(caller, club, lambda club: club.members.clear())
    await drop_from_lists(caller.services, club)


async def drop_from_lists(services: Services, club: Club) -> None:
    drops = (membership.drop_from_list(services, player, club.id) for player in club.players)
    await asyncio.gather(*drops)


async def start_round(caller: Caller, club: Club, command_id: str, rules: Rules, holes: int) -> str:
    code = await joining.start(
        caller,
        command_id,
        rules,
        holes,
        invited=club.players,
        group=club.id,
        handicaps=bool(club.handicaps_from),
    )

    def change(club: Club) -> None:
        club.round = code

    await finding.change(caller.services, club.id, change)
    return code


async def _as_founder(caller: Caller, club: Club, change: Callable[[Club], None]) -> None:
    def checked(stored: Club) -> None:
        _require_founder(caller, stored)
        change(stored)

    async with caller.limiter.charge(model.CHANGES):
        await finding.change(caller.services, club.id, checked)


def _require_founder(caller: Caller, club: Club) -> None:
    if club.founder != caller.player_id:
        raise NotAllowedError("founder_only")
