"""A club as its members see it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, tzinfo
from typing import Final, Self

from msgspec import Struct

from game.engine.messages import Message
from game.engine.rules import Rules
from game.engine.scoring import PAR_STROKES
from game.features.clubs import model, weeks
from game.features.clubs.model import WEEK, WORST_STROKES, Club, Day, Member, PastWeek, Week
from game.features.rounds import store as rounds
from game.features.rounds.scorecard import Scorecard
from game.model import days
from game.players import names
from game.players.names import Name
from game.players.services import Services
from game.web.socket.protocol import Reply

FORMER_MEMBER: Final = Message("former_member")

# A frame has the winners of the latest weeks only, and a tie names only the first few.
_WEEKS_OF_WINNERS: Final = 8
_WINNERS_NAMED: Final = 4


class MemberView(Struct):
    id: str
    name: Name


class RowView(Struct, array_like=True):
    """A full club's frame has 400 of these, so they are kept short."""

    # An index into the frame's ``members``. None for someone who is no longer one.
    member: int | None
    place: int | None
    total: int
    # Indexes into the week's ``days``.
    days: list[int]
    allowance: int | None


class WeekView(Struct):
    monday: date
    final: bool
    final_ms: int
    assisted_counts: bool
    # How many of its days, from Monday, may be replayed.
    unsealed: int
    tables: dict[Rules, list[RowView]]
    # Each different day in those tables.
    days: list[Day]


class WinnersView(Struct):
    monday: date
    rules: Rules
    names: list[Name]
    # How many more shared the win.
    others: int
    total: int
    is_net: bool


class RoundView(Struct):
    round: str
    rules: Rules
    holes: int
    players: int
    joined: bool
    finished: bool


class Clubhouse(Reply, kw_only=True, tag="clubhouse"):
    club: str
    name: Name
    today: date
    par: int = PAR_STROKES
    worst: int = WORST_STROKES
    assisted_counts: bool
    # The founder's choice, which a week under way may not follow.
    handicaps: bool
    # The founder is the first.
    members: list[MemberView]
    you: int
    your_name: Name
    # This week, and then last week unless it is final and nobody played it.
    weeks: list[WeekView]
    winners: list[WinnersView]
    # Whether /api/club/CODE/winners/ has more.
    has_earlier_winners: bool
    round: RoundView | None


class ClubGone(Reply, kw_only=True, tag="club_gone"):
    """The player has left or been removed, or the club has been deleted."""

    club: str


def today_of(member: Member, now_ms: int, zone: tzinfo) -> date:
    """Never before the day they joined, so that a member is always in their own table."""
    joined = min(member.joined, days.day_of(now_ms, days.FIRST_ZONE))
    return max(days.day_of(now_ms, zone), joined)


def by_number(club: Club, name_of: Mapping[str, Name]) -> dict[int | None, Name]:
    return {number: name_of[each.player] for each in club.members for number in each.numbers}


def winners_of(past: Sequence[PastWeek], name_of: Mapping[int | None, Name]) -> list[WinnersView]:
    """The latest week first."""
    return [
        WinnersView(
            week.monday,
            rules,
            [name_of.get(each, FORMER_MEMBER) for each in winners.members[:_WINNERS_NAMED]],
            len(winners.members[_WINNERS_NAMED:]),
            winners.total,
            winners.is_net,
        )
        for week in reversed(past)
        for rules, winners in week.winners.items()
    ]


@dataclass(frozen=True, slots=True)
class ClubState:
    """What all members share, whatever their zones."""

    club: Club
    # Rounded down to a quarter of an hour, so that the state changes at every zone's midnight.
    now_ms: int
    own_names: dict[str, Name]
    members: list[MemberView]
    weeks: dict[date, WeekView]
    winners: list[WinnersView]
    round: Scorecard | None

    @classmethod
    async def load(cls, services: Services, club: Club) -> Self:
        redis, now_ms = services.redis, services.now_ms()
        first = model.monday_of(days.day_of(now_ms, days.LAST_ZONE)) - WEEK
        last = days.day_of(now_ms, days.FIRST_ZONE)
        mondays = [first + n * WEEK for n in range((last - first).days // 7 + 1)]
        shown = await weeks.load(services, club, mondays)
        own_names = await names.load(redis, club.players)
        name_of = names.told_apart(own_names)
        card = await rounds.load(services, club.round) if club.round else None
        return cls(
            club,
            now_ms - now_ms % days.QUARTER_HOUR_MS,
            own_names,
            members=[MemberView(club.tag_of(player), name) for player, name in name_of.items()],
            weeks={monday: _week_view(club, week, now_ms) for monday, week in shown.items()},
            winners=winners_of(club.past_weeks[-_WEEKS_OF_WINNERS:], by_number(club, name_of)),
            round=card if card and not card.is_final else None,
        )

    def clubhouse(self, viewer: Member, zone: tzinfo) -> Clubhouse:
        club, today = self.club, today_of(viewer, self.now_ms, zone)
        monday = model.monday_of(today)
        shown = (self.weeks.get(each) for each in (monday, monday - WEEK))
        return Clubhouse(
            club=club.code,
            name=club.shown_name,
            today=today,
            assisted_counts=club.assisted_counts,
            handicaps=club.handicaps_from is not None,
            members=self.members,
            you=club.members.index(viewer),
            your_name=self.own_names[viewer.player],
            weeks=[week for week in shown if week and any(week.tables.values())],
            winners=self.winners,
            has_earlier_winners=any(week.winners for week in club.past_weeks[:-_WEEKS_OF_WINNERS]),
            round=self._round(viewer.player),
        )

    def _round(self, viewer: str) -> RoundView | None:
        card = self.round
        if card is None or card.refusal_to_join(viewer):
            return None
        seats, terms = card.seats, card.terms
        return RoundView(
            card.code,
            terms.rules,
            terms.holes,
            len(seats),
            joined=viewer in seats,
            finished=card.is_finished(seats.get(viewer)),
        )


def _week_view(club: Club, week: Week, now_ms: int) -> WeekView:
    index: dict[int | None, int] = {
        number: n for n, member in enumerate(club.members) for number in member.numbers
    }
    distinct = dict.fromkeys(
        day for rows in week.tables.values() for row in rows for day in row.days
    )
    at = {day: n for n, day in enumerate(distinct)}
    return WeekView(
        week.monday,
        final=weeks.is_final(club, week.monday, now_ms),
        final_ms=weeks.final_ms(week.monday),
        assisted_counts=week.assisted_counts,
        unsealed=sum(not days.is_sealed(week.monday + n * days.ONE_DAY, now_ms) for n in range(7)),
        tables={
            rules: [
                RowView(
                    index.get(row.member),
                    row.place,
                    row.total,
                    [at[day] for day in row.days],
                    row.allowance,
                )
                for row in rows
            ]
            for rules, rows in week.tables.items()
        },
        days=list(distinct),
    )
