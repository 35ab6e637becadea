"""An erase beside other work, and one that is cut short."""

import asyncio
import itertools

import pytest

from game.model.access import Credential
from game.model.errors import ErasedError, SignedOutError, UnavailableError
from game.players import account, devices, erasing
from game.store import erasures
from tests.support.in_process import deal, move, new_caller


async def traces(caller):
    redis = caller.services.redis
    return [*await redis.call("KEYS", f"*{caller.player_id}*"), *await erasures.unfinished(redis)]


async def test_an_erase_that_stops_at_any_step_is_finished_by_the_site(services, monkeypatch):
    call = services.redis.call
    for last_step in itertools.count(1):
        caller, steps = new_caller(services), itertools.count(1)
        await move(caller, await deal(caller), "draw")

        async def call_until_the_crash(*command, steps=steps, last_step=last_step):
            if next(steps) > last_step:
                raise UnavailableError("redis_unavailable")
            return await call(*command)

        with monkeypatch.context() as patch:
            patch.setattr(services.redis, "call", call_until_the_crash)
            (outcome,) = await asyncio.gather(erasing.erase(caller), return_exceptions=True)
        await erasing.finish_interrupted(services, grace_seconds=0)

        assert await traces(caller) == []
        if outcome is None:
            break
    assert last_step > 5


async def test_nothing_is_stored_once_an_erase_has_begun(services, caller):
    game = await move(caller, await deal(caller), "draw")

    await erasures.begin(services.redis, caller.player_id, tombstone_due_ms=10**12)

    for attempt in (move(caller, game, "draw"), deal(caller), caller.visit()):
        with pytest.raises(ErasedError):
            await attempt
    await erasing.finish_interrupted(services, grace_seconds=0)


async def test_a_first_commit_that_an_erase_overtook_leaves_nothing(services, caller):
    async def change(tx):
        (await caller.find_or_create_player(tx)).name = "Late"
        await erasing.erase(new_caller(services, caller.player_id))

    with pytest.raises(ErasedError):
        await caller.transact(change)
    assert await traces(caller) == []
    with pytest.raises(ErasedError):
        await account.rename(caller, "Later")


async def test_a_signed_out_socket_that_missed_the_notice_cannot_move(services, caller):
    caller.store.credential = credential = Credential(player=caller.player_id)
    game = await move(caller, await deal(caller), "draw")

    await devices.sign_out_others(new_caller(services, caller.player_id), credential)

    with pytest.raises(SignedOutError):
        await move(caller, game, "draw")
