"""Messages between web processes, and knowing which of them are alive.

A game or a round lists the tabs that have it open, and a tab's id names its process (a worker).
So a change is published only where someone is watching, and each worker needs one subscription.
"""

import asyncio
import itertools
import secrets
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Final

import msgspec

from game.clock import in_ms
from game.refusals import UnavailableError
from game.store import connection, keys, lifetimes

THIS_WORKER: Final = secrets.token_hex(4)
PRESUMED_DEAD_MS: Final = 15_000

_BEAT_SECONDS: Final = 4
_RECONNECT_SECONDS: Final = 0.5
_tab_numbers: Final = itertools.count()
_open_tabs: Final[set[str]] = set()


class GameChanged(msgspec.Struct, tag="game"):
    tabs: list[str]
    game: str
    stored: msgspec.Raw


class RoundChanged(msgspec.Struct, tag="round"):
    round: str


class _Beat(msgspec.Struct, tag="beat"):
    pass


_decoder: Final = msgspec.json.Decoder(GameChanged | RoundChanged | _Beat)


def open_tab() -> str:
    tab = f"{THIS_WORKER}.{next(_tab_numbers):x}"
    _open_tabs.add(tab)
    return tab


def close_tab(tab: str) -> None:
    _open_tabs.discard(tab)


def worker_of(tab: str) -> str:
    return tab.partition(".")[0]


def game_changed(tabs: list[str], game_id: str, raw: bytes) -> bytes:
    return msgspec.json.encode(GameChanged(tabs, game_id, msgspec.Raw(raw)))


def round_changed(code: str) -> bytes:
    return msgspec.json.encode(RoundChanged(code))


async def dead_tabs(tabs: Collection[str]) -> dict[str, int]:
    """The tabs that are gone without having said so, and for how many milliseconds at most."""
    unknown_ms = in_ms(lifetimes.WORKER)
    silent_ms = {}
    for worker in set(map(worker_of, tabs)) - {THIS_WORKER}:
        # The age of the key, by Redis's clock: the machines' own clocks may disagree.
        silent_ms[worker] = unknown_ms - await connection.call("PTTL", keys.worker(worker))
    ages = {tab: silent_ms.get(worker_of(tab), unknown_ms) for tab in tabs if tab not in _open_tabs}
    return {tab: age_ms for tab, age_ms in ages.items() if age_ms > PRESUMED_DEAD_MS}


async def mark_alive() -> None:
    await connection.call("SET", keys.worker(THIS_WORKER), "", "PX", in_ms(lifetimes.WORKER))


async def listen(
    on_message: Callable[[GameChanged | RoundChanged], None], on_subscribed: Callable[[], object]
) -> None:
    """Runs until cancelled. Whatever was published before ``on_subscribed`` is lost."""
    while True:
        try:
            async with asyncio.TaskGroup() as group:
                group.create_task(_subscribe(on_message, on_subscribed))
                group.create_task(_keep_beating())
        except* (UnavailableError, *connection.FAILURES) as failures:
            connection.warn_of(failures.exceptions[0].__cause__ or failures.exceptions[0])
        await asyncio.sleep(_RECONNECT_SECONDS)


async def _subscribe(
    on_message: Callable[[GameChanged | RoundChanged], None], on_subscribed: Callable[[], object]
) -> None:
    async with await connection.open_listener() as listener, listener.pubsub() as subscription:
        async with asyncio.timeout(connection.TIMEOUT_SECONDS):
            await subscription.subscribe(keys.worker_channel(THIS_WORKER))
        while True:
            # The worker's own beats arrive here, so silence means a dead connection.
            async with asyncio.timeout(3 * _BEAT_SECONDS):
                event = await subscription.get_message(timeout=None)
            if event and event["type"] == "subscribe":
                on_subscribed()
            elif event and event["type"] == "message":
                # A newer release may send kinds that this one does not know.
                with suppress(msgspec.DecodeError):
                    if not isinstance(message := _decoder.decode(event["data"]), _Beat):
                        on_message(message)


async def _keep_beating() -> None:
    beat = msgspec.json.encode(_Beat())
    while True:
        # A full Redis refuses the mark, but still carries messages.
        with suppress(UnavailableError):
            await mark_alive()
        await connection.call("PUBLISH", keys.worker_channel(THIS_WORKER), beat)
        await asyncio.sleep(_BEAT_SECONDS)
