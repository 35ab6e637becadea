"""What rounds store, and their limits."""

from datetime import timedelta
from typing import Any, ClassVar, Final

from msgspec import Struct, field

from game.engine.deals import Deck, secret_deck
from game.engine.messages import Message
from game.engine.rules import Rules
from game.model.documents import Document, Part
from game.model.limits import HOUR, Limit
from game.players import ids

LENGTHS: Final = (1, 3, 9, 18)
MOST_PLAYERS: Final = 16
# With the rows of those who have left.
MOST_ROWS: Final = 48
STARTER_ALONE_MAY_CLOSE: Final = timedelta(days=3)
NEW_ROUNDS: Final = (
    Limit("rounds", "player", 60, HOUR, Message("many_rounds")),
    Limit("rounds-ip", "network", 600, HOUR, Message("network_rounds")),
)


class Terms(Part, kw_only=True):
    """What is fixed when a round starts."""

    rules: Rules
    holes: int
    seed: str
    started_ms: int
    # How many rounds lead up to this one as rematches.
    rematch_number: int = 0
    # The result waits for this many to have joined, so that the quickest two do not settle it.
    expected_players: int = 0
    # The id of the club, or other group, whose members were invited.
    group: str | None = None

    def deck(self, hole: int) -> Deck:
        return secret_deck(f"hole {hole} {self.seed}".encode())


class RoundEntry(Document, kw_only=True):
    """A player's own strokes in a round; the shared scorecard is written from it."""

    FORMAT: ClassVar[int] = 3

    round: str
    rules: Rules
    holes: int
    strokes: list[int] = field(default_factory=list)

    @classmethod
    def migrate(cls, fields: dict[str, Any]) -> None:
        del fields["expires_ms"]


class PendingStrokes(Struct, tag="hole"):
    """An outbox entry: the player's ``RoundEntry`` has strokes that the scorecard may lack."""

    round: str


def round_code(*origin: object) -> str:
    return ids.secret_code("golf.round", *origin)


def player_tag(player_id: str, code: str) -> str:
    """Lets a round recognise a player without holding their id."""
    return ids.game_id(player_id, "barred", code)


def hole_game_id(player_id: str, code: str, number: int) -> str:
    return ids.game_id(player_id, "hole", code, number)
