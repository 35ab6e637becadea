import asyncio
import json

import pytest

from game.model.errors import UnavailableError, UnreadableError
from game.web.socket.connection import Connection
from game.web.socket.feeds import Feeds
from game.web.socket.protocol import Reply
from game.web.socket.topic import Topic
from tests.support.in_process import new_caller


def test_a_change_back_from_what_a_reply_showed_is_pushed(tab, open_socket):
    other = open_socket(tab.player)
    club = tab.do("club", name="Before")["club"]
    tab.do("edit_club", club=club, name="After")

    other.do("edit_club", club=club, name="Before")

    assert tab.push("clubhouse")["name"] == "Before"


class Count(Reply, kw_only=True, tag="count"):
    value: int


class Counter(Topic):
    """A number to follow. `failures` holds the error that each connection's own part raises."""

    key = "counter"
    pause_seconds, poll_seconds, most_per_connection = 0, 600, 1

    def __init__(self):
        self.value, self.loads, self.failures = 0, 0, {}
        self.is_loading, self.may_finish = asyncio.Event(), asyncio.Event()
        self.may_finish.set()

    async def load(self, previous):
        self.loads, value = self.loads + 1, self.value
        self.is_loading.set()
        await self.may_finish.wait()
        if error := self.failures.pop("load", None):
            raise error
        return [value]

    async def load_viewer(self, state, connection):
        if connection in self.failures:
            raise self.failures[connection]

    def render(self, state, viewer):
        return [Count(value=state[0])]


class Viewer(Connection):
    def __init__(self, services):
        self.frames = asyncio.Queue()
        super().__init__(new_caller(services), "en", self.frames.put)

    async def pushed(self):
        return json.loads((await asyncio.wait_for(self.frames.get(), 30))["text"])


@pytest.fixture
def feeds(services):
    return Feeds(services)


async def test_a_crowd_shares_one_load_that_began_after_it_came(services, feeds):
    topic = Counter()
    topic.may_finish.clear()
    first = asyncio.create_task(feeds.subscribe_and_reply(Viewer(services), topic))
    await topic.is_loading.wait()

    topic.value = 1
    crowd = asyncio.gather(
        *(feeds.subscribe_and_reply(Viewer(services), topic) for _ in range(300))
    )
    await asyncio.sleep(0)
    topic.may_finish.set()

    assert {reply.value for reply in await crowd} == {1}
    assert topic.loads <= 3  # the first's, the crowd's, and one to bring the first up to date
    await first


@pytest.mark.parametrize("failing", [1, 150])
@pytest.mark.parametrize(
    "error", [UnavailableError("newer_format"), UnreadableError("unreadable"), KeyError()], ids=repr
)
async def test_a_viewer_that_fails_stops_nobody_else(services, feeds, error, failing):
    topic, viewers = Counter(), [Viewer(services) for _ in range(failing + 1)]
    topic.failures = dict.fromkeys(viewers[:-1], error)
    for viewer in viewers:
        await feeds.subscribe(viewer, topic)

    assert (await viewers[-1].pushed())["value"] == 0
    topic.value, topic.failures = 1, {}
    feeds.notify(topic.key)

    assert (await viewers[-1].pushed())["value"] == 1
    told = await viewers[0].pushed()
    assert told["type"] == ("count" if isinstance(error, UnavailableError) else "error")


async def test_a_load_that_raises_does_not_end_the_feed(services, feeds, caplog):
    topic, viewer = Counter(), Viewer(services)
    topic.failures["load"] = KeyError("a bug")
    await feeds.subscribe(viewer, topic)
    await topic.is_loading.wait()

    feeds.notify(topic.key)

    assert (await viewer.pushed())["value"] == 0
    assert "a bug" in caplog.text


async def test_a_viewer_is_shown_whole_though_the_state_changed_while_it_loaded(services, feeds):
    topic, viewer, newcomer = Counter(), Viewer(services), Viewer(services)

    async def load_viewer(state, connection):
        if connection is viewer and topic.value == 0:
            topic.value = 1
            await feeds.subscribe_and_reply(newcomer, topic)

    topic.load_viewer = load_viewer
    topic.render_refreshed = lambda *_: [Count(value=-1)]
    await feeds.subscribe(viewer, topic)

    assert (await viewer.pushed())["value"] == 1
