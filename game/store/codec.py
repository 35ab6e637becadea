"""Documents to and from the bytes that Redis holds."""

import logging
from collections.abc import Callable
from functools import cache
from typing import Any, Final, TypeVar

import msgspec

from game.model import kinds
from game.model.documents import Document
from game.model.errors import UnavailableError, UnreadableError

log = logging.getLogger(__name__)

D = TypeVar("D", bound=Document)

DAMAGE: Final = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)


class _Numbered(msgspec.Struct):
    format: int


def encode(document: Document) -> bytes:
    document.format = document.FORMAT
    return (msgspec.msgpack.encode if document.IS_BINARY else msgspec.json.encode)(document)


def decode(kind: type[D], raw: bytes | None, key: str) -> D | None:
    """None only if nothing is stored, so that a caller never writes over what it cannot read.

    Raises UnavailableError for a format, field or kind of game that only a later version knows,
    and UnreadableError for damage, which is logged with ``key``.
    """
    if not raw:
        return None
    try:
        document: D = _decoder(kind)(raw)
        if document.format == kind.FORMAT:
            return document
    except DAMAGE:
        pass
    try:
        return _decode_other_format(kind, raw)
    except DAMAGE as error:
        # msgspec has no error class for this.
        if str(error).startswith("Object contains unknown field"):
            raise UnavailableError("newer_format") from None
        raise unreadable(key, error) from None


def decode_or_skip(kind: type[D], raw: bytes | None, key: str) -> D | None:
    """For lists, where one damaged entry must not hide the rest. Never write back the result."""
    try:
        return decode(kind, raw, key)
    except UnreadableError:
        return None


def unreadable(key: str, reason: object) -> UnreadableError:
    log.error("The data at %s cannot be read, and is left as it is: %s", key, reason)
    return UnreadableError("unreadable")


@cache
def _decoder(kind: type[Document]) -> Callable[[bytes], Any]:
    decoder = msgspec.msgpack.Decoder if kind.IS_BINARY else msgspec.json.Decoder
    return decoder(kind, dec_hook=_game_kind).decode


def _decode_other_format(kind: type[D], raw: bytes) -> D:
    fields = (msgspec.msgpack if kind.IS_BINARY else msgspec.json).decode(raw)
    number = msgspec.convert(fields, _Numbered).format
    if number > kind.FORMAT:
        raise UnavailableError("newer_format")
    if number < 1:
        raise msgspec.ValidationError("It has no format number")
    if number < kind.FORMAT:
        try:
            kind.migrate(fields)
        except (LookupError, TypeError, ValueError) as error:
            raise msgspec.ValidationError(f"It is not of format {number}: {error!r}") from None
    return msgspec.convert(fields | {"format": kind.FORMAT}, kind, dec_hook=_game_kind)


def _game_kind(_: type, fields: Any) -> kinds.Kind:
    """A game's kind is the one stored type that msgspec cannot decode by itself."""
    return kinds.from_stored(fields)
