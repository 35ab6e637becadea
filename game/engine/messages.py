"""What to tell a player, before it is put into any language."""

from collections.abc import Hashable


class Message:
    """A code with parameters. The web layer has the wording of each code.

    >>> Message("cards_left", count=2) == Message("cards_left", count=2)
    True
    """

    # Not a dataclass, which a JSON encoder would write out field by field instead of wording it.
    __slots__ = ("code", "params", "texts")

    def __init__(self, code: str, /, **params: Hashable) -> None:
        self.code = code
        self.params = params
        # The web layer's cache of its wording, by language.
        self.texts: dict[str, str] = {}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self.code, self.params) == (other.code, other.params)

    def __hash__(self) -> int:
        return hash((self.code, frozenset(self.params.items())))

    def __repr__(self) -> str:
        params = "".join(f", {name}={value!r}" for name, value in self.params.items())
        return f"Message({self.code!r}{params})"
