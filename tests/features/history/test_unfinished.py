"""Dailies and holes that are left unfinished."""

import pytest

from game.engine.position import DRAW
from game.engine.rules import Rules
from game.features.history import unfinished
from game.features.history.listener import HistoryListener
from game.features.rounds import holes, joining
from game.features.rounds.computers import RoundComputers
from game.play.handicaps import playing_handicap
from game.players import merging
from game.store import keys
from tests.features.daily.playing import Regular
from tests.features.history.games import entries_of, play_out
from tests.known import known_game
from tests.support.client import PATIENCE_SECONDS
from tests.support.in_process import Versioned, move, new_caller


@pytest.fixture(autouse=True)
def _no_computer_plays(monkeypatch):
    monkeypatch.setattr(RoundComputers, "play_ahead", lambda *_: [])


@pytest.fixture
async def daily(caller):
    """Left after seven draws, although cards could be played."""
    player = Regular(caller)
    await player.open()
    return await move(caller, player.game, *[DRAW] * 7)


async def recorded(caller):
    await unfinished.record_all(caller)
    return await entries_of(caller)


async def expire(caller, game):
    await caller.services.redis.call("DEL", keys.game(caller.player_id, game.id))
    return new_caller(caller.services, caller.player_id)


async def test_a_daily_that_is_left_counts_in_proportion_even_once_it_has_expired(caller, daily):
    caller = await expire(caller, daily)
    assert await playing_handicap(caller, Rules.CLASSIC, wait=PATIENCE_SECONDS) > 0
    (kept,) = await entries_of(caller)
    assert (kept.finished, kept.graded_line, kept.share) == (False, "d" * 7, 0.5)
    assert kept.cost > 0


async def test_plays_that_can_still_be_taken_back_freely_are_not_graded(caller):
    player = Regular(caller)
    await player.open()
    await move(caller, player.game, "AC")
    assert await recorded(caller) == []


async def test_playing_on_takes_the_place_of_what_was_recorded(caller, daily):
    await recorded(caller)
    daily = await move(caller, daily, DRAW)
    assert [each.graded_line for each in await recorded(caller)] == ["d" * 8]
    daily = await play_out(caller, daily)
    assert [each.unaided_line for each in await recorded(caller)] == [daily.line]
    key = keys.of_player(caller.player_id, unfinished.PART)
    assert not await caller.services.redis.call("EXISTS", key)


@pytest.mark.parametrize("was_recorded", [False, True])
async def test_clearing_an_expired_daily_afresh_leaves_the_first_try_in_the_handicap(
    caller, daily, was_recorded
):
    if was_recorded:
        await recorded(caller)
    player = Regular(await expire(caller, daily))
    await player.open()
    await move(player.caller, player.game, *known_game()["moves"])
    (kept,) = await recorded(player.caller)
    assert (kept.won, kept.graded_line) == (True, "d" * 7)


async def test_an_open_hole_counts_and_stays_sealed_until_it_is_handed_in(caller, clock):
    code = await joining.start(caller, "c", Rules.CLASSIC, 1)
    game = await move(caller, await holes.tee(caller, code), *[DRAW] * 16)
    (kept,) = await recorded(caller)
    assert (kept.uncounted, kept.share, kept.is_sealed(clock())) == (None, 1, True)
    await holes.hand_in(caller, Versioned(game.id, game.version))
    (kept,) = await recorded(caller)
    assert not kept.is_sealed(clock())


async def test_a_merge_and_a_download_include_a_daily_that_was_left(caller, daily):
    survivor = new_caller(caller.services)
    own = Regular(survivor)
    await own.open(rules=Rules.RELAXED)
    await own.draw()
    await merging.merge(caller.services, caller.player_id, survivor.player_id)
    download = bytes((await HistoryListener().export(survivor))["history"]).decode()
    assert daily.id in download
    assert own.game.id in download
