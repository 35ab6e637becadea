"""How long a shared replay lasts, and what removes it."""

from datetime import timedelta

import pytest
from django.test import override_settings

from game.features.history import replay_store, replays
from game.model.errors import ErasedError, NotFoundError
from game.players import erasing
from game.runtime.clock import in_ms
from game.store import expiry, keys
from tests.features.history.games import finish
from tests.support.in_process import days_kept, new_caller


async def share(caller, game):
    return (await replays.share(caller, game.id)).split("/")[2]


async def keys_naming(caller, *names):
    return [k for name in names for k in await caller.services.redis.call("KEYS", f"*{name}*")]


async def test_a_replay_lasts_400_days_of_uptime_whatever_the_clock_says(caller, clock):
    services, game = caller.services, await finish(caller)
    code = await share(caller, game)
    clock.advance(timedelta(days=1000))
    later = await share(caller, await finish(caller, 2))
    assert set(await replay_store.codes_of(services.redis, caller.player_id)) == {code, later}

    key = f"golf:replay:{code}"
    assert (await days_kept(services, key), await services.redis.call("TTL", key)) == (400, -1)
    past_due_ms = await services.uptime.now_ms() + in_ms(timedelta(days=401))
    await expiry.remove_due(services.redis, expiry.locate(key)[0], past_due_ms)
    with pytest.raises(NotFoundError):
        await replays.find(services, code)
    assert await replay_store.codes_of(services.redis, caller.player_id) == [later]


async def test_an_erase_finds_the_replays_that_were_shared_under_a_former_secret_key(caller):
    game = await finish(caller)
    with override_settings(SECRET_KEY="a former key"):
        former = await share(caller, game)
    present = await share(caller, game)
    assert former != present
    await erasing.erase(caller)
    assert await keys_naming(caller, former, present, caller.player_id) == []


async def test_a_share_that_an_erase_overtakes_leaves_nothing(caller, monkeypatch):
    game, save, codes = await finish(caller), replay_store.save, []

    async def erase_and_save(redis, player_id, code, *rest):
        codes.append(code)
        await erasing.erase(caller)
        await save(redis, player_id, code, *rest)

    monkeypatch.setattr(replay_store, "save", erase_and_save)
    with pytest.raises(ErasedError):
        await share(caller, game)
    assert await keys_naming(caller, *codes, keys.of_player(caller.player_id, "")) == []


async def test_a_withdrawn_link_stays_dead_when_the_game_is_shared_again(caller):
    game = await finish(caller)
    code = await share(caller, game)
    with pytest.raises(NotFoundError):
        await replays.withdraw(new_caller(caller.services), code)
    await replays.find(caller.services, code)
    for _ in range(2):
        await replays.withdraw(caller, code)
    again = await share(caller, game)
    assert await share(caller, game) == again
    assert await replay_store.codes_of(caller.services.redis, caller.player_id) == [again]
    with pytest.raises(NotFoundError):
        await replays.find(caller.services, code)
