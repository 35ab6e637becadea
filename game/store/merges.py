"""The merges that have begun and not ended. A player is in at most one, so none form a circle."""

from typing import ClassVar

from msgspec import field

from game.model.documents import Document
from game.store import codec, documents, keys
from game.store.client import RedisClient


class _Merges(Document, kw_only=True):
    FORMAT: ClassVar[int] = 1

    survivor_of: dict[str, str] = field(default_factory=dict)


async def begin(redis: RedisClient, source_id: str, survivor_id: str) -> tuple[str, str]:
    """Returns this merge, or else an unfinished one that is in its way."""

    def sharing_a_player(merges: _Merges) -> list[tuple[str, str]]:
        return [pair for pair in merges.survivor_of.items() if {source_id, survivor_id} & {*pair}]

    def add(merges: _Merges) -> None:
        if not sharing_a_player(merges):
            merges.survivor_of[source_id] = survivor_id

    return sharing_a_player(await documents.update(redis, _Merges, keys.UNFINISHED_MERGES, add))[0]


async def end(redis: RedisClient, source_id: str) -> None:
    def remove(merges: _Merges) -> None:
        merges.survivor_of.pop(source_id, None)

    await documents.update(redis, _Merges, keys.UNFINISHED_MERGES, remove)


async def unfinished(redis: RedisClient) -> dict[str, str]:
    """The survivor of each player who is being merged."""
    key = keys.UNFINISHED_MERGES
    return (codec.decode(_Merges, await redis.call("GET", key), key) or _Merges()).survivor_of
