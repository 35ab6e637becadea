"""A player's download, as it is read back. It is their own word, and nothing in it is trusted."""

import codecs
from typing import Final, TypeVar

import msgspec

from game.model.errors import BadMessageError

T = TypeVar("T")

FORMAT: Final = 1

_UNREADABLE: Final = (msgspec.DecodeError, RecursionError, UnicodeError)


class Download:
    def __init__(self, body: bytes) -> None:
        try:
            self._parts = msgspec.json.decode(
                body.removeprefix(codecs.BOM_UTF8), type=dict[str, msgspec.Raw]
            )
        except _UNREADABLE as error:
            raise _why_unreadable(body, error) from None
        if not {"format", "record"} <= self._parts.keys():
            raise BadMessageError("not_a_download")
        if self.part("format", int) != FORMAT:
            raise BadMessageError("download_newer")

    def part(self, name: str, shape: type[T]) -> T | None:
        """None if the release that wrote the file had no such part."""
        return self.decode(name, self._parts[name], shape) if name in self._parts else None

    @staticmethod
    def decode(name: str, raw: msgspec.Raw, shape: type[T]) -> T:
        """For a long list, which is read as ``list[msgspec.Raw]`` and decoded a batch at a time."""
        try:
            return msgspec.json.decode(raw, type=shape)
        except _UNREADABLE as error:
            raise BadMessageError("download_damaged", part=name, detail=str(error)[:200]) from None


def _why_unreadable(body: bytes, error: Exception) -> BadMessageError:
    if "truncated" in str(error) and body.strip():
        return BadMessageError("download_cut")
    if "malformed" in str(error) and b'"record"' in body:
        return BadMessageError("download_damaged", part="JSON", detail=str(error)[:200])
    return BadMessageError("not_a_download")
