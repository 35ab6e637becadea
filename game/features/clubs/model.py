"""What clubs store, and their limits."""

import random
from datetime import date, timedelta
from typing import Any, ClassVar, Final, Literal

from msgspec import Struct, field
from msgspec.structs import asdict

from game.engine.messages import Message
from game.engine.rules import Rules
from game.model import spoken_codes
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
WEEK: Final = timedelta(days=7)
# In the site's uptime, from when a member last looked at it.
LIFETIME: Final = timedelta(days=400)
# Long enough for the week in which they left to become final.
FORMER_MEMBER_LIFETIME: Final = timedelta(days=10)

NEW_CLUBS: Final = (
    Limit("clubs", "player", 30, HOUR, Message("many_clubs")),
    Limit("clubs-ip", "network", 300, HOUR, Message("network_clubs")),
)
CHANGES: Final = Limit("club-changes", "player", 300, HOUR, Message("many_club_changes"))
WRONG_CODES: Final = Limit("club-codes", "network", 100, HOUR, Message("many_club_codes"))

# A code is the club's id, a secret that the founder can replace, and a check character.
_CODE_LENGTH: Final = 12
_ID_LENGTH: Final = 6
# Release 1.1's codes have 20 characters whose case matters. Its clubs keep their ids.
_RELEASED_ID_LENGTH: Final = 8


class Member(Part, kw_only=True):
    player: str
    # Tables and winners name a member by this alone, so they hold nothing of one who has gone.
    number: int
    # In the member's own zone. They are in the tables from that week on.
    joined: date
    # The numbers of members who were merged into this one. Final weeks still have them.
    merged_numbers: tuple[int, ...] = ()

    @property
    def numbers(self) -> tuple[int, ...]:
        return self.number, *self.merged_numbers


class FormerMember(Member, kw_only=True):
    """Someone who has left or been removed, while a week that they played may not be final."""

    # The Monday of the last week whose tables they stay in.
    last_week: date
    # The site's uptime after which the club forgets them.
    due_ms: int


class Day(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One member's daily. ``assisted`` is a finish that does not count."""

    state: Literal["open", "playing", "counted", "assisted", "missed"]
    # What it adds to the total. None until it has a result that counts, or is over.
    strokes: int | None = None
    cards_left: int | None = None
    # Whether the finish shown was made with no help.
    clean: bool = False


class Row(Part):
    # The member's number. None for a winner who left while release 1.1 ran.
    member: int | None
    days: list[Day]
    total: int
    # None until a day has counted.
    place: int | None
    # The strokes given for the week. None if it is played without handicaps.
    allowance: int | None = None

    @property
    def net(self) -> int:
        return self.total - (self.allowance or 0)


class Week(Document, kw_only=True):
    """A week's tables, each in order of place. It is stored once it is final, and never changes."""

    FORMAT: ClassVar[int] = 1
    IS_BINARY: ClassVar[bool] = True

    monday: date
    assisted_counts: bool
    tables: dict[Rules, list[Row]]


class Winners(Part, kw_only=True):
    # As in a row.
    members: list[int | None]
    total: int
    # Strokes were given, and have been taken off the total.
    is_net: bool = False


class WeekRule(Part, kw_only=True):
    monday: date
    assisted_counts: bool


class PastWeek(WeekRule, kw_only=True):
    # A ruleset that nobody won is missing.
    winners: dict[Rules, Winners]
    # False for a week that release 1.1 settled, until its ``Week`` is stored.
    has_tables: bool = True


class Club(Document, kw_only=True):
    FORMAT: ClassVar[int] = 2

    code: str
    # These still lead members to the club, and nobody else.
    former_codes: list[str] = field(default_factory=list)
    # None if the host has removed it.
    name: str | None
    # In the order they joined. The first is the founder.
    members: list[Member]
    former: list[FormerMember] = field(default_factory=list)
    next_number: int = 0
    # The tags of removed members, who cannot join until the link is replaced.
    barred: list[str] = field(default_factory=list)
    assisted_counts: bool = False
    # The rule of a week that had ended, but was not final, when the founder changed the rule.
    kept_rule: WeekRule | None = None
    # The Monday from which each new week is played with handicaps.
    handicaps_from: date | None = None
    # For each week with handicaps that is not final, the strokes given to each member's number.
    allowances: dict[date, dict[int, dict[Rules, int]]] = field(default_factory=dict)
    # It reads the tables and does nothing else. It is made when a member first asks for it.
    reading_code: str | None = None
    # The Monday of the first week that is not final.
    open_week: date
    # The site's epoch when the club was last stored. See ``SiteTime``.
    epoch: int = 0
    # The final weeks that anyone played, oldest first.
    past_weeks: list[PastWeek] = field(default_factory=list)
    round: str | None = None

    @classmethod
    def migrate(cls, fields: dict[str, Any]) -> None:
        # Format 1 named winners by their player ids, and stored no tables.
        numbers = {member["player"]: number for number, member in enumerate(fields["members"])}
        for member in fields["members"]:
            member["number"] = numbers[member["player"]]
        fields["next_number"] = len(fields["members"])
        for week in fields.get("past_weeks", ()):
            week["has_tables"] = False
            for winners in week["winners"].values():
                winners["members"] = [numbers.get(player) for player in winners.pop("players")]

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
    def entrants(self) -> list[str]:
        """Every player who may be in the tables of a week that is not final."""
        return [each.player for each in (*self.members, *self.former)]

    @property
    def founder(self) -> str:
        return self.members[0].player

    def tag_of(self, player: str) -> str:
        """Names a member to the others, without giving away the player's id."""
        return ids.game_id(player, "member", self.id)

    def player_tagged(self, tag: str) -> str | None:
        return next((player for player in self.entrants if self.tag_of(player) == tag), None)

    def member(self, player: str) -> Member | None:
        return next((member for member in self.members if member.player == player), None)

    def counts_assisted(self, monday: date) -> bool:
        """A week that has ended keeps the rule that it was played under."""
        rules = (*self.past_weeks, self.kept_rule)
        kept = (each.assisted_counts for each in rules if each and each.monday == monday)
        return next(kept, self.assisted_counts)

    def add(self, player: str, today: date) -> None:
        """Someone who comes back before their week is final has their old rows again."""
        if former := next((each for each in self.former if each.player == player), None):
            self.former.remove(former)
            kept = {name: getattr(former, name) for name in Member.__struct_fields__}
            self.members.append(Member(**kept))
        else:
            self.members.append(Member(player=player, number=self.next_number, joined=today))
            self.next_number += 1

    def drop(self, player: str, last_week: date, due_ms: int) -> None:
        if member := self.member(player):
            self.members.remove(member)
            former = FormerMember(**asdict(member), last_week=last_week, due_ms=due_ms)
            by_need = sorted([*self.former, former], key=lambda each: each.last_week, reverse=True)
            self.former = by_need[:MOST_MEMBERS]

    def merge(self, player: str, survivor: str) -> None:
        """If both are in the club, the one who joined first keeps their place, as founder too."""
        both = [e for e in (*self.members, *self.former) if e.player in (player, survivor)]
        for each in both[1:]:
            both[0].merged_numbers += each.numbers
            both[0].joined = min(both[0].joined, each.joined)
            self.members = [member for member in self.members if member is not each]
            self.former = [former for former in self.former if former is not each]
        if both:
            both[0].player = survivor
        old_tag, new_tag = self.tag_of(player), self.tag_of(survivor)
        self.barred = [new_tag if tag == old_tag else tag for tag in self.barred]

    def forget(self, player: str) -> None:
        """For a player who no longer exists."""
        self.members = [each for each in self.members if each.player != player]
        self.former = [each for each in self.former if each.player != player]
        self.barred = [tag for tag in self.barred if tag != self.tag_of(player)]


class Memberships(Document, kw_only=True):
    """A player's own list of clubs. A club's list of members decides; this one finds them."""

    FORMAT: ClassVar[int] = 2

    # When each was added, by the club's id.
    clubs: dict[str, int] = field(default_factory=dict)
    # The latest that the player has left, which an erase must visit too.
    left: list[str] = field(default_factory=list)


def new_code(*origin: object, of_club: str | None = None) -> str:
    """The same for the same origin, so that a repeated command finds what the first one made."""
    secret = ids.secret_code("golf.club.link", of_club, *origin)
    if of_club and len(of_club) == _RELEASED_ID_LENGTH:
        return of_club + secret[:12]
    code, start = spoken_codes.new(_CODE_LENGTH, random.Random(secret)), of_club or ""
    return spoken_codes.with_check(start + code[len(start) : -1])


def is_spoken(text: str) -> bool:
    return len(spoken_codes.normalised(text)) == _CODE_LENGTH


def plain_code(text: str) -> str:
    """A code as it is stored, from the way in which someone typed it."""
    return spoken_codes.normalised(text) if is_spoken(text) else text


def club_id(text: str) -> str:
    return plain_code(text)[: _ID_LENGTH if is_spoken(text) else _RELEASED_ID_LENGTH]


def cleaned_name(text: str) -> str:
    if name := name_text.cleaned(text, LONGEST_NAME):
        return name
    raise BadMessageError("name_blank")


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def sunday_of(monday: date) -> date:
    return monday + timedelta(days=6)
