"""A stored player, and the statistics in their record."""

from datetime import timedelta
from typing import Any, ClassVar, Literal, TypeAlias

from msgspec import Struct, field

from game.engine.levels import Level
from game.engine.rules import Rules
from game.model import lifetimes
from game.model.documents import Document, Part
from game.model.site_time import JUMP_MS
from game.runtime.clock import in_ms

LoginKind: TypeAlias = Literal["key", "passkey"]


def level_key(rules: Rules, level: Level) -> str:
    return f"{rules} {level}"


class Stats(Part, kw_only=True):
    played: int = 0
    won: int = 0
    streak: int = 0
    best_streak: int = 0
    best_score: int | None = None
    best_time_ms: int | None = None
    fewest_moves: int | None = None
    longest_chain: int | None = None


class RecentScore(Struct, array_like=True, forbid_unknown_fields=True):
    game: str
    rules: str
    score: int
    won: bool


class RoundBest(Part):
    rules: str
    holes: int
    total: int


class Counts(Part):
    played: int = 0
    won: int = 0


class Source(Part, kw_only=True):
    """Another record, whose games came into this one by a merge or an import."""

    since_ms: int
    # The owner tag of its player. A download from release 1.0 has none.
    owner: str | None = None
    counts: dict[str, Counts] = field(default_factory=dict)
    imported: bool = False

    @property
    def games(self) -> int:
        return sum(self.counts[rules].played for rules in Rules if rules in self.counts)

    def is_same(self, other: "Source") -> bool:
        has_same_owner = self.owner == other.owner or None in (self.owner, other.owner)
        return has_same_owner and self.since_ms == other.since_ms


class Record(Part, kw_only=True):
    """Everything that a reset clears."""

    since_ms: int
    was_reset: bool = False
    # By ruleset. Under a ``level_key``, only ``played`` and ``won`` are counted.
    stats: dict[str, Stats] = field(default_factory=dict)
    recent: list[RecentScore] = field(default_factory=list)
    round_bests: list[RoundBest] = field(default_factory=list)
    sources: list[Source] = field(default_factory=list)


class Login(Part):
    kind: LoginKind
    made_ms: int


class KeyOffers(Part, kw_only=True):
    """What decides when a recovery key is suggested. See ``game.players.key_offers``."""

    days_played: int = 0
    last_played_ms: int = 0
    made: int = 0
    last_made_ms: int = 0


class Player(Document, kw_only=True):
    FORMAT: ClassVar[int] = 3

    record: Record
    # False until there is something worth keeping for long, such as a first move.
    kept: bool = False
    name: str | None = None
    # Set by the host. While it is, `name` stays None.
    is_name_locked: bool = False
    current_game: str | None = None
    # By the digest of the recovery key, or of the passkey's id.
    logins: dict[str, Login] = field(default_factory=dict)
    key_offers: KeyOffers | None = None
    # The players who were merged into this one. Some ids and tags were hashed from theirs.
    merged_ids: list[str] = field(default_factory=list)
    # See game.players.outbox. An entry's "type" names the feature's struct that it came from.
    outbox: list[dict[str, Any]] = field(default_factory=list, name="unposted")

    @property
    def lifetime(self) -> timedelta:
        if self.logins:
            return lifetimes.PLAYER_WITH_LOGIN
        return lifetimes.PLAYER if self.kept else lifetimes.NEW_PLAYER


class Transfer(Document, kw_only=True):
    """What a transfer link's code stands for."""

    FORMAT: ClassVar[int] = 2

    player: str
    sign_outs: int = 0
    expires_ms: int
    # The owner tag of the browser that redeemed it.
    taken_by: str | None = None

    def is_valid(self, now_ms: int) -> bool:
        """A code that was made while the clock was ahead must not last until then."""
        return 0 < self.expires_ms - now_ms < in_ms(lifetimes.TRANSFER) + JUMP_MS
