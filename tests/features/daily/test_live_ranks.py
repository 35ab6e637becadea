"""In a crowd, a watcher's own rank does not wait for their turn to be loaded."""

import asyncio
import json
from datetime import timedelta

import pytest

from game.engine.rules import Rules
from game.features.daily.topic import DayTopic
from game.model import days
from game.web.socket import feed
from game.web.socket.connection import Connection
from game.web.socket.feeds import Feeds
from tests.features.daily.playing import DEAL


@pytest.fixture
def watch(services, monkeypatch):
    """Returns a function that awaits a push of one type, and checks it against a fresh load."""
    monkeypatch.setattr(feed, "_LOADS_A_PASS", 0)
    monkeypatch.setattr(DayTopic, "pause_seconds", 0)
    monkeypatch.setattr(DayTopic, "poll_seconds", 600)

    async def start(player):
        feeds, frames, day = Feeds(services), asyncio.Queue(), days.day_of(services.now_ms())
        connection = Connection(player.caller, "en", frames.put)
        topic = DayTopic(services, day, {Rules.CLASSIC: DEAL}, None)
        await feeds.subscribe_and_reply(connection, topic)

        async def pushed(kind):
            feeds.notify(topic.key)
            frame = json.loads((await asyncio.wait_for(frames.get(), 30))["text"])
            fresh = json.loads(connection.encode(await player.standing(day)))
            if kind == "ranks":
                fresh = {board: fresh["you"][board] for board in ("clean", "open")}
            assert (frame["type"], frame["deals"]["classic"]) == (kind, fresh)
            return fresh

        return pushed

    return start


@pytest.fixture(autouse=True)
def _empty_day_without_opponents(services, clock, monday, monkeypatch):
    clock.set(monday)
    monkeypatch.setattr("game.features.daily.opponents._MOST_DEALS_AT_ONCE", 0)


async def finish(player, clock, *, seconds):
    await player.open()
    await player.draw()
    clock.advance(timedelta(seconds=seconds))
    await player.lose()


async def test_a_result_far_above_moves_the_ranks_with_no_load(player, clock, watch, monkeypatch):
    for seconds in range(10, 24):
        await finish(player.other(), clock, seconds=seconds)
    await finish(player, clock, seconds=30)
    pushed = await watch(player)
    monkeypatch.delattr(DayTopic, "load_viewer")

    await player.other().play()

    rank = (await pushed("ranks"))["open"]
    assert (rank["rank"], rank["of"]) == (16, 16)


async def test_a_whole_standing_follows_the_ranks_when_the_turn_comes(
    player, clock, watch, monkeypatch
):
    for seconds in range(10, 24):
        await finish(player.other(), clock, seconds=seconds)
    await finish(player, clock, seconds=30)
    pushed = await watch(player)
    await player.other().play()
    await pushed("ranks")

    monkeypatch.setattr(feed, "_LOADS_A_PASS", 1)

    assert [row["rank"] for row in (await pushed("standings"))["open"][10:]] == [14, 15, 16]


async def test_a_player_in_or_leaving_the_top_ten_gets_whole_standings(player, clock, watch):
    for seconds in range(10, 20):
        await finish(player.other(), clock, seconds=seconds)
    await finish(player, clock, seconds=30)
    pushed = await watch(player)

    for rank, kind in [(12, "standings"), (13, "standings"), (14, "ranks")]:
        await player.other().play()
        found = await pushed(kind)
        assert found.get("you", found)["open"]["rank"] == rank


async def test_a_first_result_and_a_new_neighbour_are_pushed(player, clock, watch):
    for seconds in range(10, 22):
        await finish(player.other(), clock, seconds=seconds)
    pushed = await watch(player)

    await finish(player, clock, seconds=30)
    assert (await pushed("standings"))["you"]["open"]["rank"] == 13

    await finish(player.other(), clock, seconds=29)
    assert (await pushed("standings"))["you"]["open"]["rank"] == 14
