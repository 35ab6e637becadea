"""The ladder is kept with the rest of a player's progress."""

import json

import pytest

from game.features.opponents import ladder
from game.features.opponents.listener import LadderListener
from game.features.opponents.roster import BY_ID
from game.model.errors import BadMessageError, ErasedError
from game.players import erasing, merging
from game.players.download import Download
from game.store import keys
from tests.support.in_process import days_kept, new_caller, stored_player


async def standing(caller):
    return (await LadderListener().progress(caller, None))["ladder"]


async def winner_over(services, *ids):
    caller = new_caller(services)
    for each in ids:
        await ladder.record_win(caller, each)
    return caller


async def import_step(**parts):
    body = json.dumps({"format": 1, "record": {}, **parts}).encode()
    return await LadderListener().read_download(Download(body))


@pytest.mark.parametrize(
    ("wins", "beaten", "next_id"),
    [
        ([], [], "divot"),
        (["divot", "divot"], ["divot"], "bunker"),
        (["wedge", "divot"], ["divot", "wedge"], "bunker"),
        (list(BY_ID), list(BY_ID), None),
    ],
)
async def test_the_next_is_the_weakest_unbeaten(services, wins, beaten, next_id):
    assert await standing(await winner_over(services, *wins)) == {"beaten": beaten, "next": next_id}


async def test_a_win_lasts_as_long_as_the_player(services):
    caller = await winner_over(services, "divot")
    assert await days_kept(services, keys.of_player(caller.player_id, ladder.PART)) == 400

    await erasing.erase(caller)
    with pytest.raises(ErasedError):
        await ladder.record_win(caller, "bunker")
    assert (await standing(caller))["beaten"] == []


async def test_a_merge_keeps_the_wins_of_both(services):
    source = await winner_over(services, "divot", "bunker")
    survivor = await winner_over(services, "divot", "driver")
    await merging.merge(services, source.player_id, survivor.player_id)
    assert await standing(survivor) == {"beaten": ["divot", "bunker", "driver"], "next": "wedge"}


async def test_a_download_adds_its_wins(services):
    step = await import_step(ladder=await standing(await winner_over(services, "bunker")))
    caller = await winner_over(services, "divot")
    await step(caller)
    await step(caller)
    assert (await standing(caller))["beaten"] == ["divot", "bunker"]


async def test_a_download_without_real_wins_stores_nothing(caller):
    assert await import_step() is None
    await (await import_step(ladder={"beaten": ["nobody"]}))(caller)
    assert await stored_player(caller) is None
    with pytest.raises(BadMessageError):
        await import_step(ladder={"beaten": 6})
