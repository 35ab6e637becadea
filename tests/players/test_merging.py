"""Merging one player into another loses nothing and counts nothing twice."""

import asyncio
import itertools
import random
from datetime import timedelta

import pytest

from game.engine.rules import Rules
from game.model.access import Credential
from game.model.errors import ErasedError, MergedError
from game.play import dealing
from game.players import account, devices, erasing, logins, merging
from game.store import merges, players
from tests.known import known_game
from tests.support.crashes import crashes
from tests.support.in_process import deal, move, new_caller, stored_player

WIN = known_game()["moves"]


async def merge(source, survivor):
    await merging.merge(source.services, source.player_id, survivor.player_id)


async def tally(caller, rules="classic"):
    player = await stored_player(caller)
    stats = player and player.record.stats.get(rules)
    return (stats.played, stats.won) if stats else (0, 0)


async def game_ids(caller):
    return {game.id async for game in players.games(caller.services.redis, caller.player_id)}


async def parts_left(caller):
    found = await caller.services.redis.call("KEYS", f"*{caller.player_id}*")
    return {key.decode().rpartition(":")[2] for key in found}


async def player_with(services, *lines):
    caller = new_caller(services)
    for line in lines:
        await move(caller, await deal(caller), *line)
    return caller


@pytest.mark.parametrize("seed", range(4))
async def test_totals_are_the_sums_in_any_order_of_merges(services, seed):
    rng, callers = random.Random(seed), [new_caller(services) for _ in range(5)]
    for caller in callers:
        for _ in range(rng.randrange(4)):
            rules, line = rng.choice([(Rules.CLASSIC, WIN), *((each, ["draw"]) for each in Rules)])
            await move(caller, await deal(caller, rules=rules), *line)
    sums = {
        rules: tuple(map(sum, zip(*[await tally(each, rules) for each in callers], strict=True)))
        for rules in Rules
    }
    games = set().union(*[await game_ids(each) for each in callers])

    pairs = [rng.sample(pair, 2) for pair in itertools.combinations(callers, 2)]
    await asyncio.gather(*(merge(*pair) for pair in rng.sample(pairs, len(pairs))))

    (survivor_id,) = {await merging.survivor_of(services, each.player_id) for each in callers}
    survivor = new_caller(services, survivor_id)
    assert {rules: await tally(survivor, rules) for rules in Rules} == sums
    assert await game_ids(survivor) == games
    assert await merges.unfinished(services.redis) == {}


async def test_the_game_in_play_goes_on_and_is_counted_once(services, clock):
    survivor = await player_with(services, WIN)
    clock.advance(timedelta(minutes=1))
    phone = new_caller(services)
    await account.rename(phone, "Zoë")
    game = await move(phone, await deal(phone), *WIN[:5])

    await merge(phone, survivor)

    with pytest.raises(MergedError):
        await move(phone, game, WIN[5])
    player = await stored_player(survivor)
    assert (player.current_game, player.name) == (game.id, "Zoë")
    await move(survivor, await dealing.open_by_id(survivor, game.id), *WIN[5:])
    assert await tally(survivor) == (2, 2)
    assert (await stored_player(survivor)).record.stats["classic"].streak == 2
    assert await parts_left(phone) == {"access", "expiry"}


async def test_moves_made_during_a_merge_all_count(services):
    survivor, phone = new_caller(services), await player_with(services, WIN, ["draw"], WIN)
    game = await move(survivor, await deal(survivor), WIN[0])

    await asyncio.gather(merge(phone, survivor), move(survivor, game, *WIN[1:]))

    assert await tally(survivor) == (4, 3)


async def test_a_merge_that_stops_at_any_step_is_whole_or_absent(services):
    for last_step in itertools.count(0):
        survivor, phone = [await player_with(services, ["draw"]) for _ in range(2)]
        key = await logins.new_key(phone)

        has_crashed = await crashes(merge(phone, survivor), services, after_steps=last_step)
        await merging.finish_interrupted(services, grace_seconds=0)

        opened = await logins.redeem_key(new_caller(services), key)
        is_merged = opened.player == survivor.player_id
        assert (await tally(survivor), await tally(phone)) == (
            ((2, 0), (0, 0)) if is_merged else ((1, 0), (1, 0))
        )
        assert len(await game_ids(survivor)) == 1 + is_merged
        if not has_crashed:
            break
    assert is_merged


async def test_an_erase_of_the_survivor_takes_the_aliases_and_keys_too(services):
    survivor, phone = [await player_with(services, ["draw"]) for _ in range(2)]
    digest = logins.digest_of((await logins.new_key(phone)).replace("-", "").encode())
    await merge(phone, survivor)

    await erasing.erase(survivor)

    assert await parts_left(phone) == await parts_left(survivor) == set()
    assert await services.redis.call("KEYS", f"*{digest}*") == []
    credential = await devices.identify(services, Credential(player=phone.player_id))
    with pytest.raises(ErasedError):
        await new_caller(services, credential.player).visit()


async def test_an_erase_at_any_step_of_a_merge_leaves_the_phone_whole_or_nothing(services):
    for delay in range(0, 60, 2):
        survivor, phone = [await player_with(services, ["draw"]) for _ in range(2)]

        async def erase_later(survivor=survivor, delay=delay):
            for _ in range(delay):
                await services.redis.call("PING")
            await erasing.erase(survivor)

        await asyncio.gather(merge(phone, survivor), erase_later(), return_exceptions=True)

        assert await parts_left(survivor) == set()
        assert await tally(phone) == (1, 0) or await parts_left(phone) == set()
