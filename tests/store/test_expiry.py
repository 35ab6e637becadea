"""Nothing lives for ever, and nothing that a player would miss goes by the system clock."""

from datetime import timedelta

import pytest

from game.model.days import DAY_MS
from game.store import expiry, keys, players
from game.store.client import RedisClient
from tests.support.capture_format import play, use_other_features
from tests.support.client import Player
from tests.support.in_process import days_kept, deal, move, new_caller, open_services, stored_player
from tests.support.stored import SHORT_LIVED, SITE_WIDE, keys_with_a_ttl, redis_of, unlisted_keys


async def let_days_pass(caller, count):
    index, _ = expiry.locate(keys.player(caller.player_id))
    uptime_ms = await caller.services.uptime.now_ms() + count * DAY_MS
    await expiry.remove_due(caller.services.redis, index, uptime_ms)


async def game_ids(caller):
    return {game.id async for game in players.games(caller.services.redis, caller.player_id)}


async def test_every_key_of_every_feature_is_removed_in_the_end_but_not_by_a_ttl(clocked):
    player, friend, erased = Player(clocked), Player(clocked), Player(clocked)
    use_other_features(player, friend)
    play(player, friend)
    player.post("/api/transfer/")
    erased.post("/api/erase/")
    redis = redis_of(clocked)

    assert (keys_with_a_ttl(redis), unlisted_keys(redis)) == ([], [])

    client = RedisClient([clocked.redis_url])
    await expiry.sweep(client, DAY_MS)
    assert player.stats()["won"] == 1
    await expiry.sweep(client, 402 * DAY_MS)
    await client.close()
    left = [key for key in redis.scan_iter() if not SHORT_LIVED.match(key)]
    assert [key for key in left if "{" in key or not SITE_WIDE.fullmatch(key)] == []


async def test_a_player_is_short_lived_until_the_first_move(services, caller):
    first = await deal(caller)
    player_key = keys.player(caller.player_id)
    assert await days_kept(services, player_key) == 2

    await move(caller, first, "draw")
    second = await move(caller, await deal(caller), "draw")

    assert await days_kept(services, player_key) == 400
    await let_days_pass(caller, 1)
    assert await game_ids(caller) == {first.id, second.id}
    await let_days_pass(caller, 399)
    assert await game_ids(caller) == {second.id}
    await let_days_pass(caller, 401)
    assert await services.redis.call("KEYS", f"*{caller.player_id}*") == []


async def test_a_visit_renews_the_player_and_the_current_game(services, caller):
    game = await move(caller, await deal(caller), "draw")
    own_keys = await expiry.scheduled_keys(services.redis, keys.player(caller.player_id))
    await services.redis.call(*expiry.schedule(0, *own_keys))

    await caller.visit()

    await let_days_pass(caller, 399)
    assert await game_ids(caller) == {game.id}
    assert {await days_kept(services, key) for key in own_keys} == {400}


@pytest.fixture
async def own_services(redis_server, solver_pool, clock):
    async with open_services(redis_server.url, clock, solver_pool) as opened:
        yield opened


async def test_the_sweep_goes_by_running_time_and_not_by_the_clock(own_services, clock):
    services, ran_ms = own_services, 0
    services.uptime.monotonic = lambda: ran_ms
    caller = new_caller(services)
    await move(caller, await deal(caller), "draw")

    clock.advance(timedelta(days=12 * 365))
    ran_ms += 399 * DAY_MS
    await services.uptime.sweep_if_due()
    assert await stored_player(caller)

    ran_ms += 2 * DAY_MS
    await services.uptime.sweep_if_due()
    assert await stored_player(caller) is None


async def test_a_released_ttl_becomes_uptime_up_to_the_longest_lifetime(own_services):
    redis = own_services.redis
    days_of = {"golf:{p:a}:player": 9, "golf:replay:b": 56 * 365, "golf:limit:c:d": 1}
    for key, count in days_of.items():
        await redis.call("SET", key, "", "PX", count * DAY_MS)

    await own_services.uptime.sweep_if_due()

    assert [await days_kept(own_services, key) for key in days_of] == [9, 400, None]
    assert [await redis.call("TTL", key) > 0 for key in days_of] == [False, False, True]
