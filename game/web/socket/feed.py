"""Live pages: a feed reloads one topic for all its subscribers, and pushes what has changed."""

import asyncio
import itertools
import time
from collections.abc import Awaitable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Final, TypeAlias

from game.model.errors import RefusalError, UnavailableError
from game.runtime import background
from game.runtime.shared_run import SharedRun
from game.web.refusals import as_refusal
from game.web.socket.connection import Connection
from game.web.socket.protocol import ErrorReply, Reply
from game.web.socket.topic import Topic

# Loading a viewer may take several reads, so a crowd's viewers take turns.
_LOADS_A_PASS: Final = 100
_REFRESHES_AT_ONCE: Final = 50
# A pass rests after each load and every few pushes. Done in one burst, it would hold up moves.
_PUSHES_BETWEEN_RESTS: Final = 10
_REST_SECONDS: Final = 0.002

# For each viewer and language, the text of its frames.
_Frames: TypeAlias = dict[Hashable, list[str]]


@dataclass(slots=True)
class Subscriber:
    topic: Topic[Any, Any]
    viewer: Hashable = None
    # The state that ``viewer`` was loaded with, and the state and viewer last shown.
    viewer_state: object = None
    shown: tuple[object, object] = (None, None)
    # Whether ``viewer`` has been loaded, and not just refreshed, since it was last shown.
    is_reloaded: bool = False
    # Rises each time that a pass picks this viewer to be loaded.
    last_turn: int = 0
    # A hash of the last frame sent in each of the places that the topic renders.
    sent: dict[int, int] = field(default_factory=dict)


class Feed:
    def __init__(self, topic: Topic[Any, Any]) -> None:
        self._topic = topic
        self._loads = SharedRun(self._load)
        self._rendering = asyncio.Lock()
        self._turns = itertools.count(1)
        self._state: Any = None
        self._frames: _Frames = {}
        self.subscribers: dict[Connection, Subscriber] = {}
        self.changed = asyncio.Event()

    async def reply_to(self, connection: Connection, subscriber: Subscriber) -> Reply:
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
            subscriber.sent.setdefault(0, digest)
        else:
            subscriber.sent[0] = digest
            subscriber.shown, subscriber.is_reloaded = (state, subscriber.viewer), False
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
                if count % _PUSHES_BETWEEN_RESTS == 0 or connection not in refreshed:
                    await asyncio.sleep(_REST_SECONDS)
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

    async def _refresh(self, batch: dict[Connection, Subscriber]) -> set[Connection]:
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

    async def _load_and_push(self, connection: Connection, subscriber: Subscriber) -> None:
        await self._isolated(connection, self._load_viewer(connection, subscriber))
        await self._isolated(connection, self._push_to(connection))

    async def _load_viewer(self, connection: Connection, subscriber: Subscriber) -> None:
        state = self._state
        subscriber.viewer = await subscriber.topic.load_viewer(state, connection)
        subscriber.viewer_state, subscriber.is_reloaded = state, True

    async def _push_to(self, connection: Connection) -> None:
        async with connection.lock:
            subscriber, state = self.subscribers.get(connection), self._state
            if subscriber is None or subscriber.viewer_state is None:
                return
            topic, viewer, is_reloaded = subscriber.topic, subscriber.viewer, subscriber.is_reloaded
            if not is_reloaded and subscriber.shown[0] is state and subscriber.shown[1] == viewer:
                return
            # Equal viewers, such as all who have not played, share frames in each language.
            audience = (viewer, is_reloaded, connection.language)
            if audience not in self._frames:
                render = topic.render if is_reloaded else topic.render_refreshed
                self._frames[audience] = [connection.encode(each) for each in render(state, viewer)]
            subscriber.shown, subscriber.is_reloaded = (state, viewer), False
            for place, text in enumerate(self._frames[audience]):
                if subscriber.sent.get(place) != hash(text):
                    subscriber.sent[place] = hash(text)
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
