"""The base classes of everything that is stored. See docs/storage.md."""

from typing import Any, ClassVar

from msgspec import Struct


class Part(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """An object inside a document."""


class Document(Part, kw_only=True):
    # The format that this version writes. Each kind of document counts its own.
    FORMAT: ClassVar[int]
    # MessagePack in place of JSON, for documents that a player has thousands of.
    IS_BINARY: ClassVar[bool] = False

    # The codec sets it.
    format: int = 0

    @classmethod
    def migrate(cls, fields: dict[str, Any]) -> None:
        """Edit the stored fields of an earlier ``format``, where defaults are not enough."""
