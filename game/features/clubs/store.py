"""A club's one document, each player's list of clubs, and the notice that a club has changed."""

from collections.abc import Awaitable, Callable, Iterable
from typing import Final, TypeAlias

from game.features.clubs.model import LIFETIME, Club, Memberships
from game.model.errors import UnavailableError
from game.runtime.clock import in_ms
from game.store import codec, keys, pubsub
from game.store.client import RedisClient, Script
from game.store.commit import Address, Command, compare_and_set

MEMBERSHIPS_PART: Final = "clubs"

# Takes the stored club, if any, and returns the one to store. None deletes it.
Change: TypeAlias = Callable[[Club | None], Awaitable[Club | None]]

# Each conflict means that another change was stored, so a whole club can join at the same moment.
_MOST_ATTEMPTS: Final = 200

# At most one write a day, however often the club is looked at.
_RENEW: Final = Script("""
if redis.call('PTTL', KEYS[1]) < ARGV[1] - 86400000 then redis.call('PEXPIRE', KEYS[1], ARGV[1]) end
""")


def club_key(club_id: str) -> str:
    return f"golf:{{c:{club_id}}}:club"


def topic_key(club_id: str) -> str:
    return f"club {club_id}"


def memberships_address(player_id: str) -> Address:
    return Address(keys.of_player(player_id, MEMBERSHIPS_PART))


def notice(club_id: str) -> Command:
    """To every worker, since a club keeps no list of its connections."""
    changed = pubsub.TopicChanged(topic_key(club_id))
    return ("PUBLISH", keys.BROADCAST_CHANNEL, pubsub.encode(changed))


async def load(redis: RedisClient, club_id: str) -> Club | None:
    return codec.decode(Club, await redis.call("GET", club_key(club_id)), club_key(club_id))


async def update(redis: RedisClient, club_id: str, change: Change) -> Club | None:
    """Compare and set. ``change`` may be called several times."""
    key = club_key(club_id)
    raw: bytes = await redis.call("GET", key) or b""
    for _ in range(_MOST_ATTEMPTS):
        club = await change(codec.decode(Club, raw, key))
        changed = codec.encode(club) if club else b""
        if changed == raw:
            return club
        write: Command = ("SET", key, changed, "PX", in_ms(LIFETIME)) if club else ("DEL", key)
        conflict = await compare_and_set(redis, {Address(key): raw}, [write, notice(club_id)])
        if conflict is None:
            return club
        raw = conflict[Address(key)]
    raise UnavailableError("club_busy")


async def renew(redis: RedisClient, club_id: str) -> None:
    await redis.run(_RENEW, [club_key(club_id)], [in_ms(LIFETIME)])


async def announce(redis: RedisClient, club_id: str) -> None:
    await redis.call(*notice(club_id))


async def memberships(redis: RedisClient, player_id: str) -> Memberships:
    key = memberships_address(player_id).key
    return codec.decode_or_skip(Memberships, await redis.call("GET", key), key) or Memberships()


async def expired_players(redis: RedisClient, player_ids: Iterable[str]) -> list[str]:
    players = list(player_ids)
    stored = await redis.get_many([keys.player(player) for player in players])
    return [player for player, raw in zip(players, stored, strict=True) if raw is None]
