"""Notices between web processes.

A game or a round lists the connections that have it open. So a change is published only to their
workers, and each worker needs one subscription. Redis shares its channels among all its databases,
so their names include the database's number.
"""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Final, TypeAlias

import msgspec
from msgspec import Struct, field

from game.model.errors import RefusalError
from game.store.client import FAILURES, RedisClient
from game.store.commit import Command
from game.store.pipelined_connection import TIMEOUT_SECONDS
from game.store.workers import Worker, worker_of

_EVERY_WORKER: Final = "all"
_HEARTBEAT_SECONDS: Final = 4
_RECONNECT_SECONDS: Final = 0.5


class GameChanged(Struct, tag="game"):
    connections: list[str] = field(name="tabs")
    game: str
    stored: msgspec.Raw


class TopicChanged(Struct, tag="topic"):
    topic: str


class PlayerErased(Struct, tag="erased"):
    player: str


class AccessChanged(Struct, tag="access"):
    """The player has been merged, or has signed out other devices."""

    player: str


Notice: TypeAlias = GameChanged | TopicChanged | PlayerErased | AccessChanged

encode: Final = msgspec.json.Encoder().encode
_decoder: Final[msgspec.json.Decoder[Notice]] = msgspec.json.Decoder(Notice)


def to_all(redis: RedisClient, notice: Notice) -> Command:
    """The command that tells every worker, so only for what is rare."""
    return ("PUBLISH", _channel(redis, _EVERY_WORKER), encode(notice))


def to_connections(
    redis: RedisClient, connection_ids: Iterable[str], notice: Notice
) -> list[Command]:
    """The commands that tell the workers of these connections, once each."""
    workers, encoded = dict.fromkeys(map(worker_of, connection_ids)), encode(notice)
    return [("PUBLISH", _channel(redis, worker), encoded) for worker in workers]


def game_notices(
    redis: RedisClient, connection_ids: list[str], game_id: str, raw: bytes
) -> list[Command]:
    notice = GameChanged(connection_ids, game_id, msgspec.Raw(raw))
    return to_connections(redis, connection_ids, notice)


async def broadcast(redis: RedisClient, notice: Notice) -> None:
    await redis.call(*to_all(redis, notice))


async def listen(
    redis: RedisClient,
    worker: Worker,
    on_notice: Callable[[Notice], None],
    on_subscribed: Callable[[], object],
) -> None:
    """Runs until cancelled. Whatever was published before ``on_subscribed`` is lost."""
    channel = _channel(redis, worker.id)

    async def subscribe() -> None:
        async with await redis.open_subscriber() as client, client.pubsub() as subscription:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await subscription.subscribe(_channel(redis, _EVERY_WORKER), channel)
            while True:
                # The worker's own heartbeats arrive here, so silence means a dead connection.
                async with asyncio.timeout(3 * _HEARTBEAT_SECONDS):
                    event = await subscription.get_message(timeout=None)
                if event and event["type"] == "subscribe" and event["channel"] == channel.encode():
                    on_subscribed()
                elif event and event["type"] == "message":
                    # Heartbeats are no notice, and a newer version may send unknown ones.
                    with suppress(msgspec.DecodeError):
                        on_notice(_decoder.decode(event["data"]))

    async def send_heartbeats() -> None:
        while True:
            # A full Redis refuses the write, but still carries messages.
            with suppress(RefusalError):
                await worker.heartbeat()
            await redis.call("PUBLISH", channel, "")
            await asyncio.sleep(_HEARTBEAT_SECONDS)

    while True:
        try:
            async with asyncio.TaskGroup() as group:
                group.create_task(subscribe())
                group.create_task(send_heartbeats())
        except* (RefusalError, *FAILURES) as failures:
            redis.log_outage(failures.exceptions[0].__cause__ or failures.exceptions[0])
        await asyncio.sleep(_RECONNECT_SECONDS)


def _channel(redis: RedisClient, worker: str) -> str:
    return f"golf:push:{redis.database}:{worker}"
