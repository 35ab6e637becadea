"""Finding an opponent for a match: the person who is waiting, or else a computer.

Whoever finds nobody waiting leaves the origin of a new round for the next to ask. Both then take a
seat in it, so the scorecard alone decides who plays whom, and nobody can be seated twice.
"""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Final

from game.analysis.client import Progress, SolverClient
from game.engine.messages import Message
from game.engine.rules import Rules
from game.features.rounds import joining, model, store
from game.features.rounds.model import MatchRequests
from game.features.rounds.scorecard import Scorecard
from game.model.errors import ErasedError, NotAllowedError, RefusalError
from game.players.caller import Caller
from game.players.services import Services
from game.store import keys, players
from game.store.client import Script
from game.store.commit import Address, compare_and_set
from game.store.transaction import Transaction

PART: Final = "matches"

PATIENCE_SECONDS: Final = 3.5
_POLL_SECONDS: Final = 0.1
_REQUESTS_KEPT: Final = 16

# An offer that would outlast its time was made while the clock was ahead.
_TAKE_OR_OFFER: Final = Script("""
local offer = redis.call('PTTL', KEYS[1]) <= tonumber(ARGV[2]) and redis.call('GET', KEYS[1])
if not offer then
  redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
  return ARGV[1]
end
redis.call('DEL', KEYS[1])
return offer
""")


async def against_computer(
    caller: Caller, command_id: str, rules: Rules, opponent: str, *, handicaps: bool = True
) -> str:
    origin = model.origin_tag("match", caller.player_id, command_id)
    return await _take_seat(caller, origin, rules, handicaps, opponent)


async def against_anyone(
    caller: Caller, solver: SolverClient, command_id: str, rules: Rules, *, handicaps: bool = True
) -> str:
    """Returns the match's code once both seats are filled."""
    services, queue = caller.services, _queue(rules, handicaps)
    give_up_at = asyncio.get_running_loop().time() + PATIENCE_SECONDS
    stored = await caller.transact(partial(_requests, caller))
    origin, refused, code = stored.origins.get(command_id), None, None
    try:
        while code is None:
            if origin == refused:
                own = model.origin_tag("match", caller.player_id, command_id, refused)
                offer_ms = int(PATIENCE_SECONDS * 1000)
                origin = (
                    await services.redis.run(_TAKE_OR_OFFER, [queue], [own, offer_ms])
                ).decode()
                origin = await caller.transact(partial(_note, caller, command_id, origin, refused))
            assert origin
            try:
                code = await _take_seat(caller, origin, rules, handicaps)
            except ErasedError:
                raise
            except NotAllowedError:
                refused = origin
        if not (await joining.find(services, code)).is_filled:
            wait = partial(_until_filled, services, code, give_up_at)
            with suppress(RefusalError):
                await solver.wait_for(wait, Progress(Message("looking_for_opponent")))
    finally:
        # Also when the socket has closed, so that nobody is paired with a player who has gone.
        if origin:
            await compare_and_set(
                services.redis, {Address(queue): origin.encode()}, [("DEL", queue)]
            )
    await store.change(services, code, Scorecard.seat_stand_in)
    return code


async def merge_requests(survivor: Caller, merged_id: str) -> None:
    """A command that a merge interrupts is sent again, as the survivor's."""
    theirs = await players.entry(
        survivor.services.redis, MatchRequests, keys.of_player(merged_id, PART), "requests"
    )
    for command_id, origin in theirs.origins.items() if theirs else ():
        await survivor.transact(partial(_note, survivor, command_id, origin, None))


def _queue(rules: Rules, handicaps: bool) -> str:
    return f"golf:ready:match:{rules}:{'net' if handicaps else 'gross'}"


async def _requests(caller: Caller, tx: Transaction) -> MatchRequests:
    await caller.find_or_create_player(tx)
    return await tx.find(MatchRequests, tx.address(PART, "requests")) or MatchRequests()


async def _note(
    caller: Caller, command_id: str, origin: str, refused: str | None, tx: Transaction
) -> str:
    """Returns the command's match, which a repeat on another socket may have chosen first."""
    requests = await _requests(caller, tx)
    if requests.origins.get(command_id, refused) == refused:
        latest = [*requests.origins.items(), (command_id, origin)][-_REQUESTS_KEPT:]
        requests.origins = dict(latest)
        await tx.put(tx.address(PART, "requests"), requests)
    return requests.origins[command_id]


async def _take_seat(
    caller: Caller, origin: str, rules: Rules, handicaps: bool, *opponents: str
) -> str:
    terms = await joining.new_terms(caller.services, rules, model.MATCH_HOLES, is_match=True)
    terms.handicaps = handicaps
    code = await store.code_for(caller.services, origin)
    await joining.create_and_join(caller, Scorecard.new(code, terms, opponents), origin)
    return code


async def _until_filled(services: Services, code: str, give_up_at: float) -> None:
    """Only one player waits in each queue at a time, so polling costs little."""
    while asyncio.get_running_loop().time() < give_up_at:
        await asyncio.sleep(_POLL_SECONDS)
        if (await joining.find(services, code)).is_filled:
            return
