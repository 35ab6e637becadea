"""From a frame to its command, and from the command to its handler."""

import operator
from collections.abc import Awaitable, Callable, Iterable
from functools import reduce
from typing import Any, Final, TypeAlias, get_args, get_type_hints

import msgspec

from game.analysis.client import SolverClient
from game.model.errors import BadMessageError
from game.web.socket.connection import Connection
from game.web.socket.protocol import Command, Reply

# The annotation of its ``command`` parameter lists the commands that it takes. It matches on them
# and ends in ``assert_never``, so a forgotten one is a type error.
Handler: TypeAlias = Callable[[Connection, SolverClient, Any], Awaitable[Reply]]

LARGEST_FRAME: Final = 4096

_UNREADABLE: Final = (msgspec.DecodeError, RecursionError, UnicodeError)


class _Envelope(msgspec.Struct):
    id: Any = None
    game: Any = None


class Router:
    def __init__(self, handlers: Iterable[Handler]) -> None:
        self.handlers: dict[type[Command], Handler] = {}
        for handler in handlers:
            commands = get_type_hints(handler)["command"]
            self.handlers |= dict.fromkeys(get_args(commands) or [commands], handler)
        self._decoder = msgspec.json.Decoder(reduce(operator.or_, self.handlers))

    def read(self, text: str | None) -> Command:
        """``text`` is None for a binary frame."""
        if text is None:
            raise BadMessageError("binary_frame")
        if len(text) > LARGEST_FRAME:
            raise BadMessageError("frame_too_long")
        try:
            command: Command = self._decoder.decode(text)
        except msgspec.ValidationError as error:
            raise BadMessageError("not_understood", detail=str(error)[:200]) from None
        except _UNREADABLE:
            raise BadMessageError("not_json") from None
        return command

    async def answer(self, connection: Connection, solver: SolverClient, command: Command) -> None:
        reply = await self.handlers[type(command)](connection, solver, command)
        await connection.send(reply, re=command.id)


def read_envelope(text: str | None) -> tuple[str | None, str | None]:
    """The id and the game that a refused frame names, as far as they can be read."""
    try:
        envelope = msgspec.json.decode((text or "")[:LARGEST_FRAME], type=_Envelope)
    except _UNREADABLE:
        return None, None
    command_id, game = (
        each if isinstance(each, str) else None for each in (envelope.id, envelope.game)
    )
    return command_id, game
