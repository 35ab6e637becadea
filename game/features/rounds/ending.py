"""Leaving a round, removing a player from it, and closing it. Each is safe to repeat."""

from game.features.rounds import entries, joining
from game.features.rounds.store import ScorecardStore
from game.model.errors import NotAllowedError, NotFoundError
from game.players.caller import Caller
from game.store.client import RedisClient


async def leave(caller: Caller, code: str) -> None:
    if not (await joining.find(caller.services, code)).has_left(caller.player_id):
        await joining.find_joined(caller, code)
    await _unseat(caller.services.redis, code, caller.player_id, removed=False)


async def remove(caller: Caller, code: str, seat: int) -> None:
    card = await joining.find_joined(caller, code)
    if caller.player_id != card.starter:
        raise NotAllowedError("starter_only")
    row = next((row for row in card.rows if row.seat == seat), None)
    if row is None or row.player == caller.player_id:
        raise NotFoundError("no_such_seat")
    if row.player:
        await _unseat(caller.services.redis, code, row.player, removed=True)


async def close(caller: Caller, code: str) -> None:
    card = await joining.find_joined(caller, code)
    if not card.may_close(caller.player_id, caller.services.now_ms()):
        raise NotAllowedError("starter_only")
    await ScorecardStore(caller.services.redis, code).close()


async def _unseat(redis: RedisClient, code: str, player: str, *, removed: bool) -> None:
    await ScorecardStore(redis, code).unseat(player, removed=removed)
    await entries.drop(redis, player, code)
