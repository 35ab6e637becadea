"""A club's document and final weeks, each player's list of clubs, and the notice of a change."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from datetime import date
from typing import Final, TypeAlias

from game.features.clubs.model import LIFETIME, Club, Memberships, Week
from game.model.errors import UnavailableError
from game.players.services import Services
from game.store import codec, expiry, keys, pubsub
from game.store.client import RedisClient
from game.store.commit import Address, Command, compare_and_set

MEMBERSHIPS_PART: Final = "clubs"

# Edits the club in place, and returns the weeks that it has made final.
Change: TypeAlias = Callable[[Club], Awaitable[Sequence[Week]]]

# Each conflict means that another change was stored, so a whole club can join at the same moment.
_MOST_ATTEMPTS: Final = 200


def club_key(club_id: str) -> str:
    return f"golf:{{c:{club_id}}}:club"


def weeks_key(club_id: str) -> str:
    return f"golf:{{c:{club_id}}}:weeks"


def topic_key(club_id: str) -> str:
    return f"club {club_id}"


def memberships_address(player_id: str) -> Address:
    return Address(keys.of_player(player_id, MEMBERSHIPS_PART))


def notice(redis: RedisClient, club_id: str) -> Command:
    """To every worker, since a club keeps no list of its connections."""
    return pubsub.to_all(redis, pubsub.TopicChanged(topic_key(club_id)))


async def load(redis: RedisClient, club_id: str) -> Club | None:
    return codec.decode(Club, await redis.call("GET", club_key(club_id)), club_key(club_id))


async def load_weeks(redis: RedisClient, club_id: str, mondays: Sequence[date]) -> list[Week]:
    key = weeks_key(club_id)
    stored = await redis.call("HMGET", key, *map(str, mondays)) if mondays else []
    return [week for raw in stored if (week := codec.decode_or_skip(Week, raw, key))]


async def create(services: Services, club: Club) -> None:
    """Unless it exists."""
    await compare_and_set(
        services.redis, {Address(club_key(club.id)): b""}, await _writes(services, club)
    )


async def update(services: Services, club_id: str, change: Change) -> Club | None:
    """``change`` may be called several times. A club that it leaves with no members is deleted."""
    redis, key, finals_key = services.redis, club_key(club_id), weeks_key(club_id)
    raw: bytes = await redis.call("GET", key) or b""
    for _ in range(_MOST_ATTEMPTS):
        if (club := codec.decode(Club, raw, key)) is None:
            return None
        stored = {week.monday for week in club.past_weeks}
        finals = await change(club)
        if not club.members:
            writes = [
                ("DEL", key),
                ("DEL", finals_key),
                expiry.cancel(key),
                expiry.cancel(finals_key),
            ]
        elif codec.encode(club) == raw and not finals:
            return club
        else:
            dropped = {*stored, *(week.monday for week in finals)} - {
                w.monday for w in club.past_weeks
            }
            writes = await _writes(services, club)
            writes += [
                ("HSET", finals_key, str(week.monday), codec.encode(week)) for week in finals
            ]
            writes += [("HDEL", finals_key, str(monday)) for monday in dropped]
        conflict = await compare_and_set(
            redis, {Address(key): raw}, [*writes, notice(redis, club_id)]
        )
        if conflict is None:
            return club if club.members else None
        raw = conflict[Address(key)]
    raise UnavailableError("club_busy")


async def renew(services: Services, club_id: str) -> None:
    due_ms = await services.uptime.due_ms(LIFETIME)
    await services.redis.call(*expiry.postpone(due_ms, club_key(club_id), weeks_key(club_id)))


async def memberships(redis: RedisClient, player_id: str) -> Memberships:
    key = memberships_address(player_id).key
    return codec.decode_or_skip(Memberships, await redis.call("GET", key), key) or Memberships()


async def expired_players(redis: RedisClient, player_ids: Iterable[str]) -> list[str]:
    players = list(player_ids)
    stored = await redis.get_many([keys.player(player) for player in players])
    return [player for player, raw in zip(players, stored, strict=True) if raw is None]


async def _writes(services: Services, club: Club) -> list[Command]:
    key, due_ms = club_key(club.id), await services.uptime.due_ms(LIFETIME)
    return [("SET", key, codec.encode(club)), expiry.schedule(due_ms, key, weeks_key(club.id))]
