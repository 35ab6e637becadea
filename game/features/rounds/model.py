"""What rounds store, and their limits."""

import random
from datetime import timedelta
from typing import Any, ClassVar, Final

from msgspec import Struct, field

from game.engine.deals import Deck, secret_deck
from game.engine.messages import Message
from game.engine.rules import Rules
from game.model import spoken_codes
from game.model.documents import Document, Part
from game.model.limits import HOUR, Limit
from game.players import ids

LENGTHS: Final = (1, 3, 9, 18)
MOST_PLAYERS: Final = 16
# With the rows of those who have left.
MOST_ROWS: Final = 48
STARTER_ALONE_MAY_CLOSE: Final = timedelta(days=3)
MATCH_HOLES: Final = 3
# Only in a match between two people.
TIME_FOR_A_HOLE: Final = timedelta(minutes=15)
# How long a rematch keeps a seat for the opponent, before a computer takes it.
TIME_TO_JOIN: Final = timedelta(minutes=5)
NEW_ROUNDS: Final = (
    Limit("rounds", "player", 60, HOUR, Message("many_rounds")),
    Limit("rounds-ip", "network", 600, HOUR, Message("network_rounds")),
)
WRONG_CODES: Final = Limit("round-codes", "network", 100, HOUR, Message("many_round_codes"))
_CODE_LENGTH: Final = 8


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
    # Whether strokes are given.
    handicaps: bool = False
    is_match: bool = False
    # The uptime at which a computer takes a match's empty seat.
    stand_in_due_ms: int = 0

    def deck(self, hole: int) -> Deck:
        return secret_deck(f"hole {hole} {self.seed}".encode())


class RoundEntry(Document, kw_only=True):
    """A player's own strokes in a round; the shared scorecard is written from it."""

    FORMAT: ClassVar[int] = 3

    round: str
    rules: Rules
    holes: int
    strokes: list[int] = field(default_factory=list)
    # By hole, the games that a merge chose. The others' ids are hashed from the player's.
    games: dict[int, str] = field(default_factory=dict)
    # The site's uptime at the last hand-in.
    handed_in_at_ms: int = 0

    @classmethod
    def migrate(cls, fields: dict[str, Any]) -> None:
        del fields["expires_ms"]

    def game_id(self, player_id: str, number: int) -> str:
        return self.games.get(number) or hole_game_id(player_id, self.round, number)


class MatchRequests(Document, kw_only=True):
    """The ``origin_tag`` of the match that each of a player's latest commands was given."""

    FORMAT: ClassVar[int] = 1

    origins: dict[str, str] = field(default_factory=dict)


class PendingStrokes(Struct, tag="hole"):
    """An outbox entry: the player's ``RoundEntry`` has strokes that the scorecard may lack."""

    round: str


def origin_tag(*origin: object) -> str:
    """Stands for the command that starts a round, so that a repeat finds the same round."""
    return ids.secret_code("golf.round", *origin)


def round_code(origin: str, attempt: int = 0) -> str:
    return spoken_codes.new(_CODE_LENGTH, random.Random(f"{origin} {attempt}"))


def is_spoken(text: str) -> bool:
    """The codes of releases 1.0 and 1.1 are twice as long, and their case matters."""
    return len(spoken_codes.normalised(text)) == _CODE_LENGTH


def player_tag(player_id: str, code: str) -> str:
    """Lets a round recognise a player without holding their id."""
    return ids.game_id(player_id, "barred", code)


def hole_game_id(player_id: str, code: str, number: int) -> str:
    return ids.game_id(player_id, "hole", code, number)
