"""Ways to end a game, in process."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from types import SimpleNamespace

from msgspec.structs import replace

from game.engine.position import DRAW, Status
from game.engine.rules import Rules
from game.features.history import migration, recording
from game.features.history.model import Entry
from game.players.caller import Caller
from tests.support.in_process import deal, move, open_services
from tests.support.stored import id_of

START_MS = 1_767_225_600_000


def leftmost(position):
    return next(iter(position.playable), DRAW)


def only_draws(position):
    """Draws the whole stock before it plays a card."""
    return DRAW if position.stock else position.playable[0]


def played_out(history, choose=leftmost):
    while history.position.status is Status.PLAYING:
        history = history.after(choose(history.position))
    return history


async def play_out(caller, game, choose=leftmost):
    moves = played_out(game.history, choose).moves[game.moves :]
    return await move(caller, game, *moves)


async def finish(caller, number=1, choose=leftmost, **rules):
    return await play_out(caller, await deal(caller, number, **rules), choose)


async def entries_of(caller):
    history = await migration.open_history(caller)
    return [entry async for batch in history.batches() for entry in batch]


def entry(number, **fields):
    """A lost Relaxed game with no help, played `number` minutes into 2026."""
    usual = {"rules": Rules.RELAXED, "score": 655, "cards_left": 3, "line": "06d"}
    own = {"game": f"g{number}", "deal": str(number + 1), "ended_ms": START_MS + number * 60_000}
    return Entry(**(usual | own | fields))


async def add(caller, *entries):
    async def change(tx):
        for each in entries:
            await recording.add(tx, replace(each))

    await caller.transact(change)


def give_history(player, entries):
    """To a player of a running site."""

    async def store_them():
        async with open_services(player.site.redis_url, lambda: now_ms) as services:
            # The site's own count must not see this clock.
            services.uptime = SimpleNamespace(now_ms=partial(asyncio.sleep, 0, 0))
            caller = Caller(services, id_of(player))
            for first in range(0, len(entries), 200):
                await add(caller, *entries[first : first + 200])

    now_ms = max(each.ended_ms for each in entries) + 60_000
    # In a thread, because a browser test's own thread has an event loop running.
    with ThreadPoolExecutor() as pool:
        pool.submit(asyncio.run, store_them()).result()
