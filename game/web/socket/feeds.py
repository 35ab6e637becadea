"""This process's feeds, and the topics that each connection follows."""

from typing import Any

from game.players.services import Services
from game.runtime import background
from game.web.socket.connection import Connection
from game.web.socket.feed import Feed, Subscriber
from game.web.socket.protocol import Reply
from game.web.socket.topic import Topic


class Feeds:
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

    async def _add(self, connection: Connection, topic: Topic[Any, Any]) -> tuple[Feed, Subscriber]:
        others = [each for each in self._topics.get(connection, ()) if each.key != topic.key]
        self._topics[connection] = [*others, topic]
        alike = [each for each in others if type(each) is type(topic)]
        if len(alike) >= topic.most_per_connection:
            await self._remove(connection, alike[0])
        if topic.key not in self._feeds:
            self._feeds[topic.key] = Feed(topic)
            background.spawn(self._run(topic.key))
        feed = self._feeds[topic.key]
        subscriber = feed.subscribers.setdefault(connection, Subscriber(topic))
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
