"""Live pages: a feed reloads one topic for all its subscribers, and pushes what has changed."""

import asyncio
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

# A viewer may take reads of its own, so a crowd's are reloaded a part at a time.
_VIEWERS_A_PASS: Final = 100
_VIEWERS_AT_ONCE: Final = 10
# Sending to a crowd in one go would hold up everyone's moves.
_SECONDS_OF_SENDING: Final = 0.002
_SECONDS_BETWEEN_SENDS: Final = 0.002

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
        self._loads = SharedRun(self._load)
        self._rendering = asyncio.Lock()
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
        topic = self._topic
        while self.subscribers:
            await asyncio.sleep(topic.pause_seconds)
            with suppress(TimeoutError):
                await asyncio.wait_for(
                    self.changed.wait(), topic.poll_seconds - topic.pause_seconds
                )
            self.changed.clear()
            with suppress(RefusalError):
                await self._loads.result()
                await self._reload_viewers()
                await self._push()

    async def _load(self) -> None:
        try:
            state = await self._topic.load(self._state)
        except Exception as error:
            raise as_refusal(error) from None
        if state != self._state:
            self._state, self._frames = state, {}

    async def _reload_viewers(self) -> None:
        stale = [
            (connection, subscriber)
            for connection, subscriber in self.subscribers.items()
            if subscriber.viewer_state is not self._state
        ]
        if len(stale) > _VIEWERS_A_PASS:
            self.changed.set()
        for connection, _ in stale[:_VIEWERS_A_PASS]:
            # To the back of the queue, so that viewers who keep failing cannot starve the rest.
            self.subscribers[connection] = self.subscribers.pop(connection)
        for at in range(0, min(len(stale), _VIEWERS_A_PASS), _VIEWERS_AT_ONCE):
            await asyncio.gather(
                *(
                    self._isolated(connection, self._load_viewer(connection, subscriber))
                    for connection, subscriber in stale[at : at + _VIEWERS_AT_ONCE]
                )
            )

    async def _load_viewer(self, connection: Connection, subscriber: _Subscriber) -> None:
        state = self._state
        subscriber.viewer = await subscriber.topic.load_viewer(state, connection)
        subscriber.viewer_state = state

    async def _push(self) -> None:
        pause_at = time.monotonic() + _SECONDS_OF_SENDING
        # Those who are busy with a command go last, so that the others need not wait for it.
        for connection in sorted(self.subscribers, key=lambda each: each.lock.locked()):
            await self._isolated(connection, self._push_to(connection))
            if time.monotonic() > pause_at:
                await asyncio.sleep(_SECONDS_BETWEEN_SENDS)
                pause_at = time.monotonic() + _SECONDS_OF_SENDING
        self._frames = {}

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
