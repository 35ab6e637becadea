"""Starting, joining and leaving clubs. Each step is safe to repeat."""

import itertools
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, tzinfo
from functools import partial
from typing import Final

from game.features.clubs import finding, model, store
from game.features.clubs.model import MOST_CLUBS, MOST_MEMBERS, Club, Memberships
from game.features.daily.games import today_in
from game.features.rounds import ending
from game.model import days
from game.model.errors import ErasedError, NotAllowedError, NotFoundError, UnreadableError
from game.players.caller import Caller
from game.players.services import Services
from game.store import players
from game.store.transaction import Transaction

# A join writes the player's list and then the club. A younger entry may be between the two.
_LONGEST_JOIN_MS: Final = 60_000
_LEFT_CLUBS_KEPT: Final = 100
_BARRED_KEPT: Final = 200


async def start(
    caller: Caller, command_id: str, name: str, zone: tzinfo, handicaps: bool = False
) -> Club:
    services, code = caller.services, await _code_for(caller, command_id)
    epoch = (await services.uptime.site_time()).epoch
    today = today_in(zone, services.now_ms())
    name = model.cleaned_name(name)
    club = Club(code=code, name=name, members=[], open_week=model.monday_of(today), epoch=epoch)
    club.add(caller.player_id, today)
    club.handicaps_from = club.open_week if handicaps else None
    if await store.load(services.redis, club.id) is None:
        async with caller.limiter.charge(*model.NEW_CLUBS):
            await _add_to_list(caller, club.id)
            await store.create(services, club)
        await caller.undo_if_erased(lambda: forget(services, caller.player_id, club.id))
    return await finding.find_joined(caller, code)


async def _code_for(caller: Caller, command_id: str) -> str:
    """The code of the club that this command has started, or a free one. Ids can collide."""
    for attempt in itertools.count():
        code = model.new_code(caller.player_id, command_id, attempt)
        club = await store.load(caller.services.redis, model.club_id(code))
        if club is None or code in (club.code, *club.former_codes):
            break
    return code


async def merged_ids(caller: Caller) -> list[str]:
    """A bar on rejoining holds for whoever the barred player was merged into."""
    stored = await players.load(caller.services.redis, caller.player_id)
    return stored.merged_ids if stored else []


def refusal_to_join(club: Club, player: str, merged: Sequence[str]) -> NotAllowedError | None:
    if player in club.players:
        return None
    if any(club.tag_of(each) in club.barred for each in (player, *merged)):
        return NotAllowedError("removed_from_club")
    if len(club.members) >= MOST_MEMBERS:
        return NotAllowedError("club_full", most=MOST_MEMBERS)
    return None


async def join(caller: Caller, code: str, zone: tzinfo) -> Club:
    services, player = caller.services, caller.player_id
    today, merged = today_in(zone, services.now_ms()), await merged_ids(caller)
    code = model.plain_code(code)

    def admit(club: Club) -> None:
        if not finding.leads_to(club, code, player):
            raise NotFoundError("no_such_club")
        if refusal := refusal_to_join(club, player, merged):
            raise refusal
        if player not in club.players:
            club.add(player, today)

    club = await finding.find(caller, code)
    if refusal := refusal_to_join(club, player, merged):
        raise refusal
    # The player's own list comes first, so that erasing the player finds every club.
    await _add_to_list(caller, club.id)
    try:
        await finding.change(services, club.id, admit)
        await caller.undo_if_erased(lambda: forget(services, player, club.id))
        return await finding.find_joined(caller, code)
    except (NotAllowedError, NotFoundError):
        await drop_from_list(services, player, club.id)
        raise


async def leave(caller: Caller, club_id: str, zone: tzinfo) -> None:
    await drop(caller.services, caller.player_id, club_id, last_ended_week(caller.services, zone))


def last_ended_week(services: Services, zone: tzinfo) -> date:
    return model.monday_of(days.day_of(services.now_ms(), zone)) - model.WEEK


async def drop(
    services: Services, player: str, club_id: str, last_week: date, *, bar: bool = False
) -> None:
    """The player's results stay, without their name, in the weeks up to ``last_week``."""
    due_ms = await services.uptime.due_ms(model.FORMER_MEMBER_LIFETIME)

    def change(club: Club) -> None:
        if bar and player in club.players:
            club.barred = [*club.barred, club.tag_of(player)][-_BARRED_KEPT:]
        club.drop(player, last_week, due_ms)

    await finding.change(services, club_id, change)
    await ending.excuse(services, player, club_id)
    await drop_from_list(services, player, club_id)


async def forget(services: Services, player: str, club_id: str) -> None:
    await finding.change(services, club_id, lambda club: club.forget(player))


async def merge(caller: Caller, other: str) -> None:
    """The caller takes the other player's places, even if that makes more than MOST_CLUBS."""
    services, player = caller.services, caller.player_id
    theirs = await store.memberships(services.redis, other)

    async def add_to_list(tx: Transaction) -> None:
        address = store.memberships_address(player)
        own = await tx.find(Memberships, address) or Memberships()
        own.clubs |= dict.fromkeys(theirs.clubs, tx.now_ms)
        own.left = list(dict.fromkeys([*own.left, *theirs.left]))[-_LEFT_CLUBS_KEPT:]
        await tx.put(address, own)

    if theirs.clubs or theirs.left:
        await caller.transact(add_to_list)
    for club_id in (*theirs.clubs, *theirs.left):
        with suppress(UnreadableError):
            await finding.change(services, club_id, lambda club: club.merge(other, player))
            await caller.undo_if_erased(partial(forget, services, player, club_id))


async def drop_from_list(services: Services, player: str, club_id: str) -> None:
    async def change(tx: Transaction) -> None:
        own = await tx.find(Memberships, store.memberships_address(player))
        if own and club_id in own.clubs:
            del own.clubs[club_id]
            own.left = [*(each for each in own.left if each != club_id), club_id][
                -_LEFT_CLUBS_KEPT:
            ]
            await tx.player()

    with suppress(UnreadableError, ErasedError):
        await Caller(services, player).transact(change)


async def _add_to_list(caller: Caller, club_id: str) -> None:
    stale = await _stale_entries(caller)

    async def change(tx: Transaction) -> None:
        (await caller.find_or_create_player(tx)).kept = True
        address = store.memberships_address(caller.player_id)
        own = await tx.find(Memberships, address) or Memberships()
        if club_id not in own.clubs:
            own.clubs = {each: ms for each, ms in own.clubs.items() if each not in stale}
            if len(own.clubs) >= MOST_CLUBS:
                raise NotAllowedError("too_many_clubs", most=MOST_CLUBS)
            own.clubs[club_id] = tx.now_ms
            tx.charges += (model.CHANGES,)
            await tx.put(address, own)

    await caller.transact(change)


async def _stale_entries(caller: Caller) -> set[str]:
    """Those of clubs that have expired, or that a crash left behind, once the list is full."""
    services = caller.services
    listed = (await store.memberships(services.redis, caller.player_id)).clubs
    if len(listed) < MOST_CLUBS:
        return set()
    old = {each for each, ms in listed.items() if abs(services.now_ms() - ms) > _LONGEST_JOIN_MS}
    return old - {club.id for club in await finding.clubs_of(services, caller.player_id)}
