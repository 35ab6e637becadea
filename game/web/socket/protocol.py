"""The base classes of commands and replies, and the replies that all commands share.

Every subclass names its ``tag``, which is its ``type`` on the wire. See docs/protocol.md.
"""

from typing import Annotated, Any, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType

from game.engine.messages import Message
from game.web.board import BoardView

MoveCount: TypeAlias = Annotated[int, Meta(ge=0)]


class Command(Struct, frozen=True, kw_only=True, tag_field="type"):
    id: Annotated[str, Meta(min_length=1, max_length=128)]

    @property
    def is_slow(self) -> bool:
        """Whether it may wait for the solver, while the socket's later commands go ahead."""
        return False


class OnGame(Command, frozen=True, kw_only=True):
    game: str


class OnVersion(OnGame, frozen=True, kw_only=True):
    version: int


class Reply(Struct, kw_only=True, tag_field="type"):
    # The command's id, or None in a push. ``Connection.send`` sets it.
    re: str | None = None


class BoardReply(Reply, kw_only=True, tag="board"):
    board: BoardView
    record: dict[str, Any] | UnsetType = UNSET


class ErrorReply(Reply, kw_only=True, tag="error"):
    code: str
    message: Message
    board: BoardView | UnsetType = UNSET


class Working(Reply, kw_only=True, tag="working"):
    command: str
    message: Message
    done: int
    of: int


class Replaced(Reply, kw_only=True, tag="replaced"):
    game: str
    by: str


class Erased(Reply, kw_only=True, tag="erased"):
    # False if it was some time ago, or a sign-out.
    just_erased: bool = False
