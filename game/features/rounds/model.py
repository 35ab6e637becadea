"""What rounds store, and their limits."""

from datetime import timedelta
from typing import ClassVar, Final

from msgspec import Struct, field

from game.engine.deals import Deck, secret_deck
from game.engine.messages import Message
from game.engine.rules import Rules
from game.model import lifetimes
from game.model.documents import Document
from game.model.limits import HOUR, Limit
from game.players import ids
from game.runtime.clock import in_ms

LENGTHS: Final = (1, 3, 9, 18)
MOST_PLAYERS: Final = 16
# With the rows of those who have left.
MOST_ROWS: Final = 48
STARTER_ALONE_MAY_CLOSE: Final = timedelta(days=3)
NEW_ROUNDS: Final = (
    Limit("rounds", "player", 60, HOUR, Message("many_rounds")),
    Limit("rounds-ip", "network", 600, HOUR, Message("network_rounds")),
)


class RoundTerms(Document, kw_only=True):
    # Format 2 may have Strict rules.
    FORMAT: ClassVar[int] = 2

    rules: Rules
    holes: int
    seed: str
    expires_ms: int
    # How many rounds lead up to this one as rematches.
    rematch_number: int = 0
    # The result waits for this many to have joined, so that a club's quickest two do not settle it.
    expected_players: int = 0

    @property
    def started_ms(self) -> int:
        return self.expires_ms - in_ms(lifetimes.ROUND)

    def deck(self, hole: int) -> Deck:
        return secret_deck(f"hole {hole} {self.seed}".encode())


class RoundEntry(Document, kw_only=True):
    """A player's own strokes in a round; the shared scorecard is written from it."""

    FORMAT: ClassVar[int] = 2

    round: str
    rules: Rules
    holes: int
    expires_ms: int
    strokes: list[int] = field(default_factory=list)


class PendingStrokes(Struct, tag="hole"):
    """An outbox entry, bound for the scorecard."""

    round: str
    number: int
    strokes: int


def round_code(*origin: object) -> str:
    return ids.secret_code("golf.round", *origin)


def barred_tag(player_id: str, code: str) -> str:
    """Lets a scorecard refuse a player who has left, without holding their id."""
    return ids.game_id(player_id, "barred", code)


def hole_game_id(player_id: str, code: str, number: int) -> str:
    return ids.game_id(player_id, "hole", code, number)
