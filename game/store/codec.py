"""Documents to and from JSON, keeping any fields that this version does not know."""

import logging
from functools import cache
from typing import Any, Final, TypeVar

import msgspec
from msgspec import inspect

from game.model.documents import UNKNOWN_FIELDS, Document
from game.model.errors import UnavailableError, UnreadableError

log = logging.getLogger(__name__)

D = TypeVar("D", bound=Document)

DAMAGE: Final = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)

_encode: Final = msgspec.json.Encoder().encode
_UNKNOWN_MARK: Final = _encode(UNKNOWN_FIELDS) + b":"


class _Numbered(msgspec.Struct):
    format: int


def encode(document: Document) -> bytes:
    document.format = document.FORMAT
    raw = _encode(document)
    return _encode(_spread_unknown(msgspec.json.decode(raw))) if _UNKNOWN_MARK in raw else raw


def decode(kind: type[D], raw: bytes | None, key: str) -> D | None:
    """None only if nothing is stored, so that a caller never writes over what it cannot read.

    Raises UnavailableError for a newer format, and UnreadableError for damage, which is logged
    with ``key``.
    """
    if not raw:
        return None
    try:
        try:
            document: D = _decoder(kind).decode(raw)
        except msgspec.ValidationError:
            _check_format(kind, msgspec.json.decode(raw, type=_Numbered).format)
            fields = _gather_unknown(msgspec.json.decode(raw), inspect.type_info(kind))
            document = msgspec.convert(fields, kind)
        _check_format(kind, document.format)
    except DAMAGE as error:
        raise unreadable(key, error) from None
    if document.format < kind.FORMAT:
        document.migrate()
    return document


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
def _decoder(kind: type[D]) -> msgspec.json.Decoder[D]:
    return msgspec.json.Decoder(kind)


def _check_format(kind: type[Document], number: int) -> None:
    if number > kind.FORMAT:
        raise UnavailableError("newer_format")
    if number < 1:
        raise msgspec.ValidationError("It has no format number")


def _gather_unknown(value: Any, expected: inspect.Type) -> Any:
    """Move each object's unknown fields into one field that its struct does have."""
    match expected, value:
        case inspect.UnionType(types=types), _:
            for member in types:
                value = _gather_unknown(value, member)
        case inspect.CollectionType(item_type=item_type), list():
            return [_gather_unknown(item, item_type) for item in value]
        case inspect.DictType(value_type=value_type), dict():
            return {key: _gather_unknown(item, value_type) for key, item in value.items()}
        case inspect.StructType(fields=fields), dict():
            known = {
                field.encode_name: _gather_unknown(value.pop(field.encode_name), field.type)
                for field in fields
                if field.encode_name in value
            }
            return {**known, UNKNOWN_FIELDS: value} if value else known
    return value


def _spread_unknown(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_spread_unknown, value))
    if isinstance(value, dict):
        unknown = value.pop(UNKNOWN_FIELDS, {})
        return {name: _spread_unknown(item) for name, item in value.items()} | unknown
    return value
