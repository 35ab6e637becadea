"""The questions on which kinds of game differ, and the two kinds that belong to no feature.

A feature adds a kind in its own ``kind`` module: a tagged ``Part`` that inherits ``Kind`` and is
decorated with ``register``. The struct's fields are the facts that are stored with each game.
"""

from abc import abstractmethod
from datetime import timedelta
from typing import Any, ClassVar, Final, Protocol, TypeVar, cast

import msgspec
from msgspec import Struct

from game.engine.cards import Card
from game.engine.history import History
from game.model import lifetimes
from game.model.documents import Part
from game.model.errors import NotAllowedError, UnavailableError


class GameState(Protocol):
    """What a kind may ask about its game."""

    @property
    def history(self) -> History: ...
    @property
    def is_started(self) -> bool: ...
    @property
    def replaced_by(self) -> str | None: ...


class Kind:
    """No rule of play has a default, so a new kind must decide each one."""

    __slots__ = ()

    # The struct's tag. ``register`` sets it.
    name: ClassVar[str]
    # The type that ``view`` returns. A board then has a field with this kind's name.
    VIEW: ClassVar[type[Struct] | None] = None

    @property
    @abstractmethod
    def counts_in_statistics(self) -> bool: ...

    @property
    @abstractmethod
    def counts_in_win_streak(self) -> bool: ...

    @property
    @abstractmethod
    def ends_by_hand_in(self) -> bool:
        """If not, the game finishes each time that it is won or stuck."""

    @property
    @abstractmethod
    def is_closed(self) -> bool:
        """A closed game takes no more moves."""

    @property
    @abstractmethod
    def allows_coaching(self) -> bool: ...

    @property
    @abstractmethod
    def may_take_back_draw(self) -> bool: ...

    @abstractmethod
    def lifetime(self, game: GameState) -> timedelta:
        """How long the game is kept after a change."""

    @abstractmethod
    def seal(self, now_ms: int) -> NotAllowedError | None:
        """While the stock must stay secret, the refusal for anything that would reveal it."""

    def view(self, game: GameState, now_ms: int) -> Struct | None:
        """The facts that the player may see."""
        return None

    def note_assistance(self) -> None:
        """Called when the player has had the coach's help, or has taken back a draw."""


K = TypeVar("K", bound=type[Kind])

REGISTRY: Final[dict[str, type[Kind]]] = {}


def register(kind: K) -> K:
    # A struct cannot also be an ABC, which would make this check.
    missing = [n for n in vars(Kind) if getattr(getattr(kind, n), "__isabstractmethod__", False)]
    if missing:
        raise TypeError(f"{kind.__name__} must define {', '.join(missing)}")
    kind.name = str(cast(type[Struct], kind).__struct_config__.tag)
    REGISTRY[kind.name] = kind
    return kind


def from_stored(fields: Any) -> Kind:
    name = msgspec.convert(fields, _Tagged).type
    if name not in REGISTRY:
        raise UnavailableError("newer_format")
    return msgspec.convert(fields, REGISTRY[name])


class _Tagged(Struct):
    type: str


@register
class Ordinary(Kind, Part, tag="ordinary"):
    counts_in_statistics = True
    counts_in_win_streak = True
    ends_by_hand_in = False
    is_closed = False
    allows_coaching = True
    may_take_back_draw = True

    def lifetime(self, game: GameState) -> timedelta:
        return lifetimes.PLAYER if game.is_started and not game.replaced_by else lifetimes.IDLE_GAME

    def seal(self, now_ms: int) -> None:
        return None


class PracticeView(Struct):
    # The next draw comes first. It is no secret: a sealed deal is never copied, and undo is free.
    stock: tuple[Card, ...]


@register
class Practice(Kind, Part, tag="practice"):
    VIEW = PracticeView

    counts_in_statistics = False
    counts_in_win_streak = False
    ends_by_hand_in = False
    is_closed = False
    allows_coaching = True
    may_take_back_draw = True

    def lifetime(self, game: GameState) -> timedelta:
        return lifetimes.IDLE_GAME

    def seal(self, now_ms: int) -> None:
        return None

    def view(self, game: GameState, now_ms: int) -> PracticeView:
        return PracticeView(game.history.position.stock)
