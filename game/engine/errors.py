"""The two ways input can be wrong."""

from collections.abc import Hashable

from game.engine.messages import Message


class MessageError(Exception):
    """An error that a player is told of. It takes the arguments of a Message."""

    def __init__(self, code: str, /, **params: Hashable) -> None:
        super().__init__(code)
        self.message = Message(code, **params)


class MalformedError(MessageError, ValueError):
    """The text is not a card, a ruleset, a deal number or a line."""


class IllegalMoveError(MessageError, ValueError):
    """The move is well formed, but the rules do not allow it here."""
