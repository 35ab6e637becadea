"""What a process does with data that is newer than it, or damaged."""

import json

import pytest

from game.engine.rules import Rules
from game.model.errors import InternalError, UnavailableError, UnreadableError
from game.play import dealing
from game.players import account, erasing, names, transfers
from game.store import keys
from game.store.transfers import take
from tests.support.in_process import deal, move, new_caller, stored_player


async def read(caller, key):
    return json.loads(await caller.services.redis.call("GET", key))


async def rewrite(caller, key, edit):
    document = await read(caller, key)
    edit(document)
    await caller.services.redis.call("SET", key, raw := json.dumps(document).encode(), "KEEPTTL")
    return raw


@pytest.mark.parametrize(
    "edit",
    [
        lambda game: game.update(weather="rain"),
        lambda game: game.update(kind={"type": "putt-putt"}),
        lambda game: game["kind"].update(weather="rain"),
    ],
)
async def test_a_game_that_only_a_later_version_knows_is_left_alone(services, caller, edit):
    game = await move(caller, await deal(caller), "draw")
    key = keys.game(caller.player_id, game.id)
    raw = await rewrite(caller, key, edit)

    with pytest.raises(UnavailableError):
        await move(new_caller(services, caller.player_id), game, "draw")
    assert await services.redis.call("GET", key) == raw


@pytest.mark.parametrize(
    ("edit", "refusal"),
    [
        (lambda player: player.update(record="none"), UnreadableError),
        (lambda player: player.pop("format"), UnreadableError),
        (
            lambda player: player["record"].update(recent=[["g", "classic", 1, True, 9]]),
            UnreadableError,
        ),
        (lambda player: player["record"].update(mood="calm"), UnavailableError),
        (lambda player: player.update(format=99), UnavailableError),
        (lambda player: player.update(format=99, record="none"), UnavailableError),
    ],
)
async def test_a_player_that_cannot_be_read_is_left_alone(services, caller, caplog, edit, refusal):
    await account.rename(caller, "Zoë")
    key = keys.player(caller.player_id)
    raw = await rewrite(caller, key, edit)

    for action in (deal, account.reset_statistics, transfers.offer):
        with pytest.raises(refusal):
            await action(new_caller(services, caller.player_id))

    assert await services.redis.call("GET", key) == raw
    assert (key in caplog.text) == (refusal is UnreadableError)
    assert await names.look_up(services.redis, [caller.player_id]) == {caller.player_id: "Zoë"}


async def test_a_player_works_again_once_repaired_and_can_be_erased_before(services, caller):
    await deal(caller)
    key = keys.player(caller.player_id)
    whole = await services.redis.call("GET", key)
    await services.redis.call("SET", key, whole[:20])
    with pytest.raises(UnreadableError):
        await deal(caller)

    await services.redis.call("SET", key, whole)
    assert (await deal(caller)).moves == 0

    await services.redis.call("SET", key, whole[:20])
    await erasing.erase(caller)
    assert await services.redis.call("KEYS", f"*{caller.player_id}*") == []


async def test_a_damaged_game_is_not_dealt_again_under_its_id(services, caller):
    game = await dealing.new_game(caller, "once", deal_2 := dealing.Deal(Rules.CLASSIC, 2))
    key = keys.game(caller.player_id, game.id)
    await services.redis.call("SET", key, "{")

    with pytest.raises(UnreadableError):
        await dealing.new_game(caller, "once", deal_2)
    assert await services.redis.call("GET", key) == b"{"


async def test_a_newer_transfer_code_is_not_used_up(services):
    await services.redis.call("SET", keys.transfer("code"), '{"format": 99}', "EX", 60)

    with pytest.raises(UnavailableError):
        await take(services.redis, "code", "taker", 0)
    assert await services.redis.call("EXISTS", keys.transfer("code"))


async def test_a_commit_that_cannot_finish_writes_nothing(services, caller, caplog):
    await deal(caller)
    await services.redis.call("SET", keys.of_player(caller.player_id, "synced"), "text")

    async def change(tx):
        (await tx.player()).name = "Half"
        await tx.queue("HSET", tx.address("synced").key, "field", "value")

    with pytest.raises(InternalError):
        await caller.transact(change)
    assert (await stored_player(caller)).name is None
    assert "WRONGTYPE" in caplog.text


async def test_a_game_of_the_wrong_type_is_internal_and_blocks_no_other(services, caller):
    game = await deal(caller)
    key = keys.game(caller.player_id, game.id)
    await services.redis.call("DEL", key)
    await services.redis.call("RPUSH", key, "x")

    with pytest.raises(InternalError):
        await move(caller, game, "draw")
    assert (await deal(caller)).id != game.id
    assert await services.redis.call("TYPE", key) in (b"list", "list")
