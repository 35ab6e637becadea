"""A merge joins two histories, and the lists of their replays."""

import itertools

import pytest

from game.features.history import replay_store, replays, store
from game.model.errors import NotFoundError
from game.players import erasing, merging
from game.store import keys
from tests.features.history.games import add, entries_of, entry, finish
from tests.features.history.test_migration import GRADES, PACKED
from tests.support.crashes import crashes
from tests.support.in_process import deal, new_caller


@pytest.fixture
def phone(services):
    return new_caller(services)


async def merge(phone, caller):
    await merging.merge(caller.services, phone.player_id, caller.player_id)


async def test_games_are_in_order_of_play_and_only_the_first_attempt_is_first(caller, phone):
    await add(caller, *(entry(n, deal="7" if n == 58 else str(n + 100)) for n in range(0, 60, 2)))
    await add(phone, *(entry(n, deal="7", cost=n) for n in range(1, 60, 2)))
    await merge(phone, caller)
    entries = await entries_of(caller)
    assert [each.game for each in entries] == [f"g{n}" for n in range(59, -1, -1)]
    assert [each.game for each in entries if each.deal == "7" and not each.repeat] == ["g1"]
    assert entries[-2].cost == 1


async def test_a_released_history_that_was_never_migrated_comes_along(caller, phone):
    await deal(phone)
    history, grades = (keys.of_player(phone.player_id, part) for part in ("history", "grades"))
    await phone.services.redis.call("RPUSH", history, *PACKED)
    await phone.services.redis.call("SET", grades, GRADES)
    await merge(phone, caller)
    entries = await entries_of(caller)
    assert [(e.cost, e.repeat) for e in entries] == [(2.25, False), (0.5, True), (None, False)]


async def test_a_full_history_keeps_the_newest_of_both(caller, phone, monkeypatch):
    monkeypatch.setattr(store, "MOST_GAMES", 3)
    await add(caller, entry(1), entry(4))
    await add(phone, entry(0), entry(2), entry(3))
    await merge(phone, caller)
    assert [each.game for each in await entries_of(caller)] == ["g4", "g3", "g2"]


async def test_the_survivor_lists_and_erases_the_replays_of_both(caller, phone):
    services = caller.services
    links = [await replays.share(each, (await finish(each)).id) for each in (caller, phone)]
    await merge(phone, caller)
    codes = await replay_store.codes_of(services.redis, caller.player_id)
    assert set(map(replays.address_of, codes)) == set(links)
    assert len(await entries_of(caller)) == 2
    await erasing.erase(caller)
    for code in codes:
        with pytest.raises(NotFoundError):
            await replays.find(services, code)


async def test_a_merge_that_stops_at_any_step_is_finished_later(services):
    for last_step in itertools.count(0):
        caller, phone = new_caller(services), new_caller(services)
        await add(caller, entry(1, deal="7"))
        await add(phone, entry(0, deal="7", cost=1), entry(2))

        has_crashed = await crashes(merge(phone, caller), services, after_steps=last_step)
        await merge(phone, caller)
        await merging.finish_interrupted(services, grace_seconds=0)
        kept = [(each.game, each.repeat, each.cost) for each in await entries_of(caller)]
        assert kept == [("g2", False, None), ("g1", True, None), ("g0", False, 1)]
        if not has_crashed:
            break
