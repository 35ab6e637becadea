"""Commits by a Redis user who lacks a right."""

import pytest

from game.model.errors import InternalError
from game.play import dealing
from game.store.client import RedisClient
from tests.support.in_process import deal, move, new_caller, stored_player


@pytest.fixture
async def set_rights(services, redis_url):
    admin, limited = services.redis, RedisClient([redis_url.replace("//", "//limited:word@", 1)])

    async def set_rights(*rules):
        await admin.call("ACL", "SETUSER", "limited", "reset", "on", ">word", "~golf:*", *rules)
        services.redis = limited

    yield set_rights
    await limited.close()


async def test_a_move_keeps_its_statistics_when_it_cannot_be_published(services, set_rights):
    await set_rights("+@all")
    first = new_caller(services)
    game = await deal(first)
    await dealing.open_by_id(new_caller(services, first.player_id), game.id)

    await move(first, game, "draw")

    assert (await stored_player(first)).record.stats["classic"].played == 1


async def test_a_move_that_needs_a_forbidden_command_is_absent(services, set_rights):
    await set_rights("+@all")
    caller = new_caller(services)
    game = await deal(caller)
    await set_rights("+@all", "-zadd")

    with pytest.raises(InternalError):
        await move(caller, game, "draw")

    await set_rights("+@all")
    assert (await dealing.open_by_id(caller, game.id)).moves == 0
    assert (await stored_player(caller)).record.stats == {}
