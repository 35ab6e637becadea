"""What a feature supplies so that a page can follow something live."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from typing import ClassVar, Generic, TypeVar

from game.web.socket.connection import Connection
from game.web.socket.protocol import Reply

State = TypeVar("State")
Viewer = TypeVar("Viewer", bound=Hashable)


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
        """The same frames each time, in order. The first is also the reply to subscribing."""

    def render_refreshed(self, state: State, viewer: Viewer) -> Sequence[Reply]:
        """For a viewer that waits for its turn, as most of a crowd does. It can say less."""
        return self.render(state, viewer)

    async def subscribed(self, connection: Connection) -> None:
        """Called before the first load."""

    async def unsubscribed(self, connection: Connection) -> None:
        """Called again if Redis was out of reach."""
