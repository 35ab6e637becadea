"""The base classes of everything that is stored as JSON. See docs/storage.md."""

from typing import Any, ClassVar, Final

from msgspec import Struct, field

UNKNOWN_FIELDS: Final = "golf:unknown"


class Part(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """An object inside a document."""

    # Fields written by a later version. The codec moves them here, and back when it encodes.
    unknown: dict[str, Any] | None = field(default=None, name=UNKNOWN_FIELDS)


class Document(Part, kw_only=True):
    # The format that this version writes. Each kind of document counts its own.
    FORMAT: ClassVar[int]

    # As stored. The codec sets it.
    format: int = 0

    def migrate(self) -> None:
        """Bring a document of an earlier ``format`` up to date, where defaults do not."""
