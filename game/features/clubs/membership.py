"""Starting, joining and leaving clubs. Each step is safe to repeat."""

from contextlib import suppress
from datetime import tzinfo
from typing import Final

from game.features.clubs import finding, model, store
from game.features.clubs.model import MOST_CLUBS, MOST_MEMBERS, Club, Member, Memberships
from game.model import days
from game.model.errors import ErasedError, NotAllowedError, NotFoundError, UnreadableError
from game.players.caller import Caller
from game.players.services import Services
from game.store.transaction import Transaction

# A join writes the player's list and then the club. A younger entry may be between the two.
_LONGEST_JOIN_MS: Final = 60_000


async def start(caller: Caller, command_id: str, name: str, zone: tzinfo) -> Club:
    services, code = caller.services, model.new_code(caller.player_id, command_id)
    today = days.day_of(services.now_ms(), zone)
    club = Club(
        code=code,
        name=model.cleaned_name(name),
        members=[Member(player=caller.player_id, joined=today)],
        open_week=model.monday_of(today),
    )

    async def create(stored: Club | None) -> Club:
        return stored or club

    if await store.load(services.redis, club.id) is None:
        async with caller.limiter.charge(*model.NEW_CLUBS):
            await _add_to_list(caller, club.id)
            await store.update(services.redis, club.id, create)
    return await finding.find_joined(caller, code)


def refusal_to_join(club: Club, player: str) -> NotAllowedError | None:
    if player in club.players:
        return None
    if club.tag_of(player) in club.barred:
        return NotAllowedError("removed_from_club")
    if len(club.members) >= MOST_MEMBERS:
        return NotAllowedError("club_full", most=MOST_MEMBERS)
    return None


async def join(caller: Caller, code: str, zone: tzinfo) -> Club:
    services, player = caller.services, caller.player_id

    def admit(club: Club) -> None:
        if not finding.leads_to(club, code, player):
            raise NotFoundError("no_such_club")
        if refusal := refusal_to_join(club, player):
            raise refusal
        if player not in club.players:
            club.members.append(Member(player=player, joined=days.day_of(services.now_ms(), zone)))

    club = await finding.find(caller, code)
    if refusal := refusal_to_join(club, player):
        raise refusal
    # The player's own list comes first, so that erasing the player finds every club.
    await _add_to_list(caller, club.id)
    try:
        await finding.change(services, club.id, admit)
        return await finding.find_joined(caller, code)
    except (NotAllowedError, NotFoundError):
        await drop_from_list(services, player, club.id)
        raise


async def leave(caller: Caller, club_id: str) -> None:
    await finding.change(caller.services, club_id, lambda club: club.drop(caller.player_id))
    await drop_from_list(caller.services, caller.player_id, club_id)


async def drop_from_list(services: Services, player: str, *club_ids: str) -> None:
    async def change(tx: Transaction) -> None:
        if own := await tx.find(Memberships, address := store.memberships_address(player)):
            own.clubs = {each: ms for each, ms in own.clubs.items() if each not in club_ids}
            await tx.put(address, own)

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
    old = {each for each, ms in listed.items() if ms + _LONGEST_JOIN_MS < services.now_ms()}
    return old - {club.id for club in await finding.clubs_of(services, caller.player_id)}
