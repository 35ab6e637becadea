"""Live pages: a feed reloads one topic for all its subscribers, and pushes what has changed."""

import asyncio
import itertools
from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, ClassVar, Final, Generic, TypeVar

from game.model.errors import RefusalError
from game.players.services import Services
from game.runtime import background
from game.web.socket.connection import Connection
from game.web.socket.protocol import Reply

State = TypeVar("State")
Viewer = TypeVar("Viewer", bound=Hashable)

# A viewer may take reads of its own, so a crowd's are reloaded a part at a time.
_VIEWERS_A_PASS: Final = 100
# Sending to a crowd in one go would hold up everyone's moves.
_SENDS_AT_A_TIME: Final = 10
_SECONDS_BETWEEN_SENDS: Final = 0.002


class Topic(ABC, Generic[State, Viewer]):
    """Something to follow. ``State`` is shared, and ``Viewer`` is one subscriber's own part.

    Both compare by value. Each subscriber has its own instance. Equal keys share a feed.
    """

    # The least time between loads, and the most if no notice comes.
    pause_seconds: ClassVar[float]
    poll_seconds: ClassVar[float]
    # How many topics of this class one connection follows. The oldest gives way.
    most_per_connection: ClassVar[int]

    @property
    @abstractmethod
    def key(self) -> str:
        """What a ``TopicChanged`` notice calls it."""

    @abstractmethod
    async def load(self, previous: State | None) -> State: ...

    @abstractmethod
    async def load_viewer(self, state: State, connection: Connection) -> Viewer: ...

    @abstractmethod
    def render(self, state: State, viewer: Viewer) -> Sequence[Reply]:
        """One frame of each type. The first also serves as the reply to subscribing."""

    async def subscribed(self, connection: Connection) -> None:
        """Called before the first load."""

    async def unsubscribed(self, connection: Connection) -> None:
        """Called again if Redis was out of reach."""


@dataclass(slots=True)
class _Subscriber:
    topic: Topic[Any, Any]
    viewer: Hashable = None
    # The state that ``viewer`` was loaded with, and the state and viewer last shown.
    viewer_state: object = None
    shown: tuple[object, object] = (None, None)
    # A hash of the last frame of each type.
    sent: dict[type[Reply], int] = field(default_factory=dict)


class Feed:
    def __init__(self, topic: Topic[Any, Any]) -> None:
        self._topic = topic
        self._loads = itertools.count()
        self._newest_load = -1
        self.state: Any = None
        self.subscribers: dict[Connection, _Subscriber] = {}
        self.changed = asyncio.Event()

    async def reload(self) -> None:
        load, state = next(self._loads), await self._topic.load(self.state)
        # Loads can overlap, and an earlier one must not replace a later one.
        if load > self._newest_load:
            self._newest_load = load
            if state != self.state:
                self.state = state

    async def run(self) -> None:
        topic = self._topic
        while self.subscribers:
            await asyncio.sleep(topic.pause_seconds)
            with suppress(TimeoutError):
                await asyncio.wait_for(
                    self.changed.wait(), topic.poll_seconds - topic.pause_seconds
                )
            self.changed.clear()
            with suppress(RefusalError):
                await self.reload()
                await self._reload_viewers()
                await self._push()

    async def _reload_viewers(self) -> None:
        state = self.state
        stale = [each for each in self.subscribers.items() if each[1].viewer_state is not state]
        for connection, subscriber in stale[:_VIEWERS_A_PASS]:
            subscriber.viewer = await subscriber.topic.load_viewer(state, connection)
            subscriber.viewer_state = state
            if connection in self.subscribers:
                # To the back of the queue.
                self.subscribers[connection] = self.subscribers.pop(connection)

    async def _push(self) -> None:
        state, sent = None, 0
        # Equal viewers, such as all who have not played, share frames in each language.
        frames: dict[Hashable, list[tuple[type[Reply], str]]] = {}
        for connection, subscriber in list(self.subscribers.items()):
            if subscriber.shown[0] is self.state and subscriber.shown[1] == subscriber.viewer:
                continue
            async with connection.lock:
                if subscriber.viewer_state is None or connection not in self.subscribers:
                    continue
                if state is not self.state:
                    state, frames = self.state, {}
                audience = (subscriber.viewer, connection.language)
                if audience not in frames:
                    replies = subscriber.topic.render(state, subscriber.viewer)
                    frames[audience] = [(type(each), connection.encode(each)) for each in replies]
                subscriber.shown = (state, subscriber.viewer)
                for kind, text in frames[audience]:
                    if subscriber.sent.get(kind) != hash(text):
                        subscriber.sent[kind] = hash(text)
                        await connection.send_text(text)
            if (sent := sent + 1) % _SENDS_AT_A_TIME == 0:
                await asyncio.sleep(_SECONDS_BETWEEN_SENDS)


class Feeds:
    """This process's feeds."""

    def __init__(self, services: Services) -> None:
        self._feeds: dict[str, Feed] = {}
        self._topics: dict[Connection, list[Topic[Any, Any]]] = {}

    async def subscribe(self, connection: Connection, topic: Topic[Any, Any]) -> None:
        """Its frames arrive as pushes. The caller holds ``connection.lock``."""
        await self._add(connection, topic)
        self.notify(topic.key)

    async def subscribe_and_reply(self, connection: Connection, topic: Topic[Any, Any]) -> Reply:
        """The first frame is returned, and the others are pushed."""
        feed, subscriber = await self._add(connection, topic)
        await feed.reload()
        state = feed.state
        subscriber.viewer = await topic.load_viewer(state, connection)
        subscriber.viewer_state = state
        reply, *others = topic.render(state, subscriber.viewer)
        digest = hash(connection.encode(reply))
        if others:
            # Only on first subscribing: later changes are pushed even if a reply has shown them.
            subscriber.sent.setdefault(type(reply), digest)
            self.notify(topic.key)
        else:
            subscriber.sent[type(reply)] = digest
            subscriber.shown = (state, subscriber.viewer)
        return reply

    async def unsubscribe_all(self, connection: Connection) -> None:
        for topic in list(self._topics.get(connection, ())):
            await self._remove(connection, topic)
        self._topics.pop(connection, None)

    def notify(self, key: str) -> None:
        if feed := self._feeds.get(key):
            feed.changed.set()

    def notify_all(self) -> None:
        for key in self._feeds:
            self.notify(key)

    async def _add(
        self, connection: Connection, topic: Topic[Any, Any]
    ) -> tuple[Feed, _Subscriber]:
        others = [each for each in self._topics.get(connection, ()) if each.key != topic.key]
        self._topics[connection] = [*others, topic]
        alike = [each for each in others if type(each) is type(topic)]
        if len(alike) >= topic.most_per_connection:
            await self._remove(connection, alike[0])
        if topic.key not in self._feeds:
            self._feeds[topic.key] = Feed(topic)
            background.spawn(self._run(topic.key))
        feed = self._feeds[topic.key]
        subscriber = feed.subscribers.setdefault(connection, _Subscriber(topic))
        subscriber.topic = topic
        await topic.subscribed(connection)
        return feed, subscriber

    async def _remove(self, connection: Connection, topic: Topic[Any, Any]) -> None:
        if feed := self._feeds.get(topic.key):
            feed.subscribers.pop(connection, None)
        await topic.unsubscribed(connection)
        self._topics[connection].remove(topic)

    async def _run(self, key: str) -> None:
        try:
            await self._feeds[key].run()
        finally:
            del self._feeds[key]
