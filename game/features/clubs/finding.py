"""Reading and changing a club, with its finished weeks settled first."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from django.utils.crypto import constant_time_compare

from game.features.clubs import allowances, model, store, weeks
from game.features.clubs.model import Club, Week
from game.model import spoken_codes
from game.model.errors import NotAllowedError, NotFoundError, UnreadableError
from game.players import ids
from game.players.caller import Caller
from game.players.services import Services
from game.runtime.background import SingleFlight, spawn


def _settling(services: Services) -> SingleFlight[str, Club | None]:
    return SingleFlight()


async def load(services: Services, club_id: str) -> Club | None:
    """All in this process who find a club unsettled wait for one settling of it."""
    club = await store.load(services.redis, club_id)
    if club and not await weeks.is_settled(services, club):
        settle = partial(_change, services, club_id, lambda _: None)
        return await services.get(_settling).result(club_id, settle)
    return club


async def start_fixing_strokes(services: Services, player: str) -> None:
    """In the background, since working out handicaps must hold up no move."""
    for club_id in (await store.memberships(services.redis, player)).clubs:
        club = await store.load(services.redis, club_id)
        if club and allowances.unfixed(club, services.now_ms()):
            spawn(load(services, club_id))


async def change(services: Services, club_id: str, edit: Callable[[Club], None]) -> Club | None:
    """``edit`` may be called several times. A club that is left with no members is deleted."""
    return await load(services, club_id) and await _change(services, club_id, edit)


async def _change(services: Services, club_id: str, edit: Callable[[Club], None]) -> Club | None:
    async def settle_and_edit(club: Club) -> list[Week]:
        finals = (
            [] if await weeks.is_settled(services, club) else await weeks.settle(services, club)
        )
        if club.members:
            edit(club)
        return finals

    return await store.update(services, club_id, settle_and_edit)


async def find(caller: Caller, text: str) -> Club:
    """The club that a link leads to. A link that has been replaced works only for members."""
    code, player = model.plain_code(text), caller.player_id
    club = await load(caller.services, model.club_id(code)) if ids.is_id(code) else None
    # A short code could be guessed, so misses are limited. A typing slip is no guess.
    could_be_a_guess = model.is_spoken(code) and spoken_codes.has_valid_check(code)
    limits = [model.WRONG_CODES] if could_be_a_guess and not (club and club.member(player)) else []
    await caller.limiter.spend(limits)
    if club is None or not leads_to(club, code, player):
        raise NotFoundError("no_such_club")
    await caller.limiter.refund(limits)
    return club


async def find_joined(caller: Caller, code: str) -> Club:
    club = await find(caller, code)
    if caller.player_id not in club.players:
        raise NotAllowedError("members_only")
    await store.renew(caller.services, club.id)
    return club


async def reading_code(services: Services, club: Club) -> str:
    def make(club: Club) -> None:
        club.reading_code = club.reading_code or f"{club.id}.{secrets.token_hex(16)}"

    stored = await change(services, club.id, make)
    if not (stored and stored.reading_code):
        raise NotFoundError("no_such_club")
    return stored.reading_code


async def find_to_read(services: Services, code: str) -> Club:
    club_id = code.partition(".")[0]
    club = await load(services, club_id) if ids.is_id(club_id) else None
    if club is None or not constant_time_compare(code, club.reading_code or ""):
        raise NotFoundError("no_such_club")
    return club


def leads_to(club: Club, code: str, player: str) -> bool:
    return code == club.code or (code in club.former_codes and player in club.players)


async def clubs_of(services: Services, player: str) -> list[Club]:
    """In the order they were joined."""

    async def load_if_readable(club_id: str) -> Club | None:
        with suppress(UnreadableError):
            return await load(services, club_id)
        return None

    listed = (await store.memberships(services.redis, player)).clubs
    clubs = await asyncio.gather(*map(load_if_readable, listed))
    return [club for club in clubs if club and player in club.players]
