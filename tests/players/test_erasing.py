"""An erase beside other work, and one that is cut short."""

import itertools

import pytest

from game.model.access import Credential
from game.model.errors import ErasedError, SignedOutError
from game.players import account, devices, erasing
from game.store import erasures
from tests.support.crashes import crashes
from tests.support.in_process import deal, move, new_caller


async def traces(caller):
    redis = caller.services.redis
    return [*await redis.call("KEYS", f"*{caller.player_id}*"), *await erasures.unfinished(redis)]


async def test_an_erase_that_stops_at_any_step_is_finished_by_the_site(services):
    for last_step in itertools.count(1):
        caller = new_caller(services)
        await move(caller, await deal(caller), "draw")

        has_crashed = await crashes(erasing.erase(caller), services, after_steps=last_step)
        await erasing.finish_interrupted(services, grace_seconds=0)

        assert await traces(caller) == []
        if not has_crashed:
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
