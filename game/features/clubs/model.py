"""What clubs store, and their limits."""

from datetime import date, timedelta
from typing import ClassVar, Final

from msgspec import field

from game.engine.messages import Message
from game.model.documents import Document, Part
from game.model.errors import BadMessageError
from game.model.limits import HOUR, Limit
from game.players import ids, name_text
from game.players.names import Name

MOST_MEMBERS: Final = 100
MOST_CLUBS: Final = 10
WORST_STROKES: Final = 10
LONGEST_NAME: Final = 40
WEEKS_KEPT: Final = 156
# From when a member last looked at it.
LIFETIME: Final = timedelta(days=400)

NEW_CLUBS: Final = (
    Limit("clubs", "player", 30, HOUR, Message("many_clubs")),
    Limit("clubs-ip", "network", 300, HOUR, Message("network_clubs")),
)
CHANGES: Final = Limit("club-changes", "player", 300, HOUR, Message("many_club_changes"))

_ID_LENGTH: Final = 8


class Member(Part, kw_only=True):
    player: str
    # In the member's own zone. They are in the tables from that week on.
    joined: date


class Winners(Part, kw_only=True):
    # None stands for someone who has left the club since.
    players: list[str | None]
    total: int


class PastWeek(Part, kw_only=True):
    monday: date
    assisted_counts: bool
    # By ruleset. One that nobody played is missing.
    winners: dict[str, Winners]


class Club(Document, kw_only=True):
    FORMAT: ClassVar[int] = 1

    code: str
    # These still lead members to the club, and nobody else.
    former_codes: list[str] = field(default_factory=list)
    # None if the host has removed it.
    name: str | None
    # In the order they joined. The first is the founder.
    members: list[Member]
    # The tags of removed members, who cannot join until the link is replaced.
    barred: list[str] = field(default_factory=list)
    assisted_counts: bool = False
    # The Monday of the first week whose winners are not yet stored.
    open_week: date
    past_weeks: list[PastWeek] = field(default_factory=list)
    round: str | None = None

    @property
    def id(self) -> str:
        return club_id(self.code)

    @property
    def shown_name(self) -> Name:
        return self.name or Message("unnamed_club")

    @property
    def players(self) -> list[str]:
        return [member.player for member in self.members]

    @property
    def founder(self) -> str:
        return self.members[0].player

    def tag_of(self, player: str) -> str:
        """Names a member to the others, without giving away the player's id."""
        return ids.game_id(player, "member", self.id)

    def player_tagged(self, tag: str) -> str | None:
        return next((player for player in self.players if self.tag_of(player) == tag), None)

    def drop(self, player: str) -> None:
        """Their wins stay, without their name."""
        self.members = [member for member in self.members if member.player != player]
        for week in self.past_weeks:
            for winners in week.winners.values():
                winners.players = [None if each == player else each for each in winners.players]


class Memberships(Document, kw_only=True):
    """A player's own list of clubs. A club's list of members decides; this one finds them."""

    FORMAT: ClassVar[int] = 1

    # When each was added, by the club's id.
    clubs: dict[str, int] = field(default_factory=dict)


def new_code(*origin: object, of_club: str | None = None) -> str:
    """A code is the club's id, and then a secret that the founder can replace."""
    start = of_club or ids.secret_code("golf.club", *origin)[:_ID_LENGTH]
    return start + ids.secret_code("golf.club.link", start, *origin)[:12]


def club_id(code: str) -> str:
    return code[:_ID_LENGTH]


def cleaned_name(text: str) -> str:
    if name := name_text.cleaned(text, LONGEST_NAME):
        return name
    raise BadMessageError("name_blank")


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())
