"""Live pages: a feed reloads one topic for all its subscribers, and pushes what has changed."""

import asyncio
import itertools
import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, ClassVar, Final, Generic, TypeAlias, TypeVar

from game.model.errors import RefusalError, UnavailableError
from game.players.services import Services
from game.runtime import background
from game.runtime.shared_run import SharedRun
from game.web.refusals import as_refusal
from game.web.socket.connection import Connection
from game.web.socket.protocol import ErrorReply, Reply

State = TypeVar("State")
Viewer = TypeVar("Viewer", bound=Hashable)

# Loading a viewer may take several reads, so a crowd's viewers take turns.
_LOADS_A_PASS: Final = 100
_REFRESHES_AT_ONCE: Final = 200
# A move needs several iterations of the event loop, so each iteration must be short.
_PUSHES_AN_ITERATION: Final = 10

# For each viewer and language, the type and text of its frames.
_Frames: TypeAlias = dict[Hashable, list[tuple[type[Reply], str]]]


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
    async def load(self, previous: State | None) -> State:
        """A feed makes one load at a time, and all who wait for it share it."""

    @abstractmethod
    async def load_viewer(self, state: State, connection: Connection) -> Viewer:
        """UnavailableError skips this viewer for one pass. Any other error ends its pushes."""

    async def refresh_viewers(self, state: State, viewers: dict[Connection, Viewer]) -> None:
        """Update, for many at once, whatever cannot wait for a viewer's turn to be loaded.

        A viewer that is removed from the dictionary is loaded now.
        """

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
    # Rises each time that a pass picks this viewer to be loaded.
    last_turn: int = 0
    # A hash of the last frame of each type.
    sent: dict[type[Reply], int] = field(default_factory=dict)


class Feed:
    def __init__(self, topic: Topic[Any, Any]) -> None:
        self._topic = topic
        self._loads = SharedRun(self._load)
        self._rendering = asyncio.Lock()
        self._turns = itertools.count(1)
        self._state: Any = None
        self._frames: _Frames = {}
        self.subscribers: dict[Connection, _Subscriber] = {}
        self.changed = asyncio.Event()

    async def reply_to(self, connection: Connection, subscriber: _Subscriber) -> Reply:
        await self._loads.result()
        await self._load_viewer(connection, subscriber)
        # A whole crowd wakes from one load, so each renders in its own turn of the event loop.
        async with self._rendering:
            await asyncio.sleep(0)
        state = subscriber.viewer_state
        reply, *others = subscriber.topic.render(state, subscriber.viewer)
        digest = hash(connection.encode(reply))
        if others:
            # Only on first subscribing: later changes are pushed even if a reply has shown them.
            subscriber.sent.setdefault(type(reply), digest)
        else:
            subscriber.sent[type(reply)] = digest
            subscriber.shown = (state, subscriber.viewer)
        if others or state is not self._state:
            self.changed.set()
        return reply

    async def run(self) -> None:
        topic, started = self._topic, time.monotonic()
        while self.subscribers:
            await asyncio.sleep(started + topic.pause_seconds - time.monotonic())
            with suppress(TimeoutError):
                await asyncio.wait_for(
                    self.changed.wait(), topic.poll_seconds - topic.pause_seconds
                )
            self.changed.clear()
            started = time.monotonic()
            with suppress(RefusalError):
                await self._loads.result()
                await self._update_subscribers()

    async def _load(self) -> None:
        try:
            state = await self._topic.load(self._state)
        except Exception as error:
            raise as_refusal(error) from None
        if state != self._state:
            self._state, self._frames = state, {}

    async def _update_subscribers(self) -> None:
        """Always in the same order, so that nobody waits longer than from one pass to the next."""
        to_load = self._take_turns()
        behind = [
            (connection, subscriber)
            for connection, subscriber in self.subscribers.items()
            if connection in to_load
            or (subscriber.viewer_state is not None and subscriber.shown[0] is not self._state)
        ]
        # Whoever must wait for a load, or for a command to end, does so in a task of their own.
        waiting = []
        for at in range(0, len(behind), _REFRESHES_AT_ONCE):
            batch = dict(behind[at : at + _REFRESHES_AT_ONCE])
            refreshed = await self._refresh({c: s for c, s in batch.items() if c not in to_load})
            for count, (connection, subscriber) in enumerate(batch.items()):
                if count % _PUSHES_AN_ITERATION == 0:
                    await asyncio.sleep(0)
                if connection not in refreshed:
                    waiting.append(background.spawn(self._load_and_push(connection, subscriber)))
                elif connection.lock.locked():
                    push = self._isolated(connection, self._push_to(connection))
                    waiting.append(background.spawn(push))
                else:
                    await self._isolated(connection, self._push_to(connection))
            self._frames = {}
        await asyncio.gather(*waiting)
        self._frames = {}

    def _take_turns(self) -> set[Connection]:
        """The viewers to load. A failed load counts as a turn, so that it starves nobody."""
        everyone = self.subscribers
        stale = [each for each in everyone if everyone[each].viewer_state is not self._state]
        if len(stale) > _LOADS_A_PASS:
            self.changed.set()
        chosen = set(sorted(stale, key=lambda each: everyone[each].last_turn)[:_LOADS_A_PASS])
        for connection in chosen:
            everyone[connection].last_turn = next(self._turns)
        return chosen

    async def _refresh(self, batch: dict[Connection, _Subscriber]) -> set[Connection]:
        """Returns those that need no load."""
        before = {connection: subscriber.viewer for connection, subscriber in batch.items()}
        try:
            await self._topic.refresh_viewers(self._state, viewers := dict(before))
        except Exception as error:
            raise as_refusal(error) from None
        for connection, viewer in viewers.items():
            # Meanwhile a command may have loaded a newer one.
            if batch[connection].viewer is before[connection]:
                batch[connection].viewer = viewer
        return set(viewers)

    async def _load_and_push(self, connection: Connection, subscriber: _Subscriber) -> None:
        await self._isolated(connection, self._load_viewer(connection, subscriber))
        await self._isolated(connection, self._push_to(connection))

    async def _load_viewer(self, connection: Connection, subscriber: _Subscriber) -> None:
        state = self._state
        subscriber.viewer = await subscriber.topic.load_viewer(state, connection)
        subscriber.viewer_state = state

    async def _push_to(self, connection: Connection) -> None:
        async with connection.lock:
            subscriber, state = self.subscribers.get(connection), self._state
            if subscriber is None or subscriber.viewer_state is None:
                return
            if subscriber.shown[0] is state and subscriber.shown[1] == subscriber.viewer:
                return
            # Equal viewers, such as all who have not played, share frames in each language.
            audience = (subscriber.viewer, connection.language)
            if audience not in self._frames:
                replies = subscriber.topic.render(state, subscriber.viewer)
                self._frames[audience] = [(type(each), connection.encode(each)) for each in replies]
            subscriber.shown = (state, subscriber.viewer)
            for kind, text in self._frames[audience]:
                if subscriber.sent.get(kind) != hash(text):
                    subscriber.sent[kind] = hash(text)
                    await connection.send_text(text)

    async def _isolated(self, connection: Connection, work: Awaitable[None]) -> None:
        """Do one viewer's work, so that its failure touches no other viewer."""
        try:
            await work
        except UnavailableError:
            pass
        except Exception as error:
            refusal = as_refusal(error)
            self.subscribers.pop(connection, None)
            await connection.send(ErrorReply(code=refusal.code, message=refusal.message))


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
        return await feed.reply_to(connection, subscriber)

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
