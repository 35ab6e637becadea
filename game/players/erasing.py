"""Erasing a player. Every step can be repeated, so any process can finish what a crash left."""

import asyncio
from contextlib import suppress

from game.model import lifetimes
from game.model.errors import RefusalError, UnreadableError
from game.players.caller import Caller
from game.players.listener import Listener
from game.players.services import Services
from game.store import erasures, logins, players, pubsub


async def erase(caller: Caller) -> None:
    services, player_id = caller.services, caller.player_id
    await erasures.begin(services.redis, player_id, await services.uptime.due_ms(lifetimes.PLAYER))
    for listener in services.listeners(Listener):
        await listener.erase(caller)
    with suppress(UnreadableError):
        if player := await players.load(services.redis, player_id):
            await logins.delete(services.redis, *player.logins)
            for merged_id in player.merged_ids:
                await erase(Caller(services, merged_id))
    # The player's own keys say where the rest is, so they go last.
    await players.delete(services.redis, player_id, services.player_parts)
    await erasures.end(services.redis, player_id)
    with suppress(RefusalError):
        await pubsub.broadcast(services.redis, pubsub.PlayerErased(player_id))


async def finish_interrupted(services: Services, grace_seconds: float) -> None:
    """Those that are still unfinished after the grace. The others were under way elsewhere."""
    begun = await erasures.unfinished(services.redis)
    await asyncio.sleep(grace_seconds)
    for player_id in begun and begun & await erasures.unfinished(services.redis):
        with suppress(RefusalError):
            await erase(Caller(services, player_id))
