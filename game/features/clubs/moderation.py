"""What the host can do about a club. It is named by its link, its code or its id."""

from datetime import UTC

from game.features.clubs import finding, managing, membership, model
from game.features.clubs.model import Club
from game.model.errors import NotFoundError
from game.players import ids
from game.players.services import Services


async def find(services: Services, link: str) -> Club:
    code = model.plain_code(link.rstrip("/").rpartition("/")[2])
    if ids.is_id(code) and (club := await finding.load(services, model.club_id(code))):
        return club
    raise NotFoundError("no_such_club")


async def remove_name(services: Services, club: Club) -> None:
    def change(club: Club) -> None:
        club.name = None

    await finding.change(services, club.id, change)


async def remove_member(services: Services, club: Club, player: str) -> None:
    if player not in club.players:
        raise NotFoundError("no_such_member")
    ended = membership.last_ended_week(services, UTC)
    await membership.drop(services, player, club.id, ended, bar=True)


async def delete(services: Services, club: Club) -> None:
    await finding.change(services, club.id, lambda club: club.members.clear())
    await managing.drop_from_lists(services, club)
