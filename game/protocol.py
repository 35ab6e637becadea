"""The socket's commands, and how frames are read and written. See docs/protocol.md."""

from typing import Annotated, Any, Final, Literal, TypeAlias

import msgspec
from msgspec import Meta, Struct

from game.engine.rules import Rules
from game.refusals import BadMessageError

LARGEST_FRAME: Final = 4096

CommandId: TypeAlias = Annotated[str, Meta(min_length=1, max_length=128)]
MoveCount: TypeAlias = Annotated[int, Meta(ge=0)]


class Command(Struct, frozen=True, kw_only=True, tag_field="type", tag=str.lower):
    id: CommandId


class OnGame(Command, frozen=True, kw_only=True):
    game: str


class OnVersion(OnGame, frozen=True, kw_only=True):
    version: int


class OnRound(Command, frozen=True, kw_only=True):
    round: str


class Open(Command, frozen=True, kw_only=True):
    game: str | None = None
    rules: Rules = Rules.CLASSIC


class New(Command, frozen=True, kw_only=True):
    rules: Rules = Rules.CLASSIC
    deal: str | None = None
    winnable: bool = False


class Daily(Command, frozen=True, kw_only=True):
    rules: Rules = Rules.CLASSIC
    date: str | None = None


class Play(OnVersion, frozen=True, kw_only=True):
    card: str


class Draw(OnVersion, frozen=True): ...


class Undo(OnVersion, frozen=True): ...


class Redo(OnVersion, frozen=True): ...


class Restart(OnVersion, frozen=True): ...


class Rewind(OnVersion, frozen=True, kw_only=True):
    moves: MoveCount


class Visible(OnGame, frozen=True, kw_only=True):
    visible: bool


class Hint(OnVersion, frozen=True): ...


class Winnable(OnVersion, frozen=True): ...


class Review(OnGame, frozen=True): ...


class Practice(OnGame, frozen=True, kw_only=True):
    moves: MoveCount


class Watch(Command, frozen=True, kw_only=True):
    date: str | None = None


class Round(Command, frozen=True, kw_only=True):
    rules: Rules = Rules.CLASSIC
    holes: Literal[1, 3, 9, 18]


class Join(OnRound, frozen=True): ...


class Tee(OnRound, frozen=True): ...


class HandIn(OnVersion, frozen=True, tag="hand_in"): ...


class Rematch(OnRound, frozen=True): ...


class Ping(Command, frozen=True): ...


class Envelope(Struct, frozen=True):
    """What can be made out of a frame that is no valid command."""

    id: Any = None
    game: Any = None


_commands: Final[msgspec.json.Decoder[Command]] = msgspec.json.Decoder(
    Open | New | Daily | Play | Draw | Undo | Redo | Restart | Rewind | Visible | Hint | Winnable
    | Review | Practice | Watch | Round | Join | Tee | HandIn | Rematch | Ping
)  # fmt: skip
_UNREADABLE: Final = (msgspec.DecodeError, RecursionError, UnicodeError)
_encode: Final = msgspec.json.Encoder().encode


def read_command(text: str | None) -> Command:
    """``text`` is None for a binary frame."""
    if text is None:
        raise BadMessageError("A command is JSON in a text frame, not a binary one.")
    if len(text) > LARGEST_FRAME:
        raise BadMessageError("A command can be at most 4 KB long.")
    try:
        return _commands.decode(text)
    except msgspec.ValidationError as error:
        raise BadMessageError(f"That command was not understood. {str(error)[:200]}.") from None
    except _UNREADABLE:
        raise BadMessageError("That command is not valid JSON.") from None


def read_envelope(text: str | None) -> tuple[str | None, str | None]:
    """The id and the game that a refused frame names, as far as they can be read."""
    try:
        envelope = msgspec.json.decode((text or "")[:LARGEST_FRAME], type=Envelope)
    except _UNREADABLE:
        return None, None
    command_id, game = (
        each if isinstance(each, str) else None for each in (envelope.id, envelope.game)
    )
    return command_id, game


def frame(kind: str, re: str | None, fields: dict[str, Any]) -> str:
    return _encode({"type": kind, "re": re, **fields}).decode()
