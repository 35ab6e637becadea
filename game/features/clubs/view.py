"""A club as its members see it."""

from dataclasses import dataclass
from datetime import date, tzinfo
from typing import Self

from msgspec import Struct

from game.engine.messages import Message
from game.engine.rules import DAILY_RULES, Rules
from game.engine.scoring import PAR_STROKES
from game.features.clubs import model, tables
from game.features.clubs.model import WORST_STROKES, Club
from game.features.clubs.tables import Day
from game.features.daily.scores import load_scores
from game.features.rounds.scorecard import Scorecard
from game.features.rounds.store import ScorecardStore
from game.model import days
from game.players import names
from game.players.names import Name
from game.players.services import Services
from game.web.socket.protocol import Reply


class MemberView(Struct):
    id: str
    name: Name


class RowView(Struct, array_like=True):
    """A full club's frame has 400 of these, so they are kept short."""

    # An index into the frame's ``members``.
    member: int
    place: int | None
    total: int
    # Indexes into the week's ``days``.
    days: list[int]


class WeekView(Struct):
    monday: date
    final: bool
    assisted_counts: bool
    # How many of its days, from Monday, may be replayed.
    unsealed: int
    tables: dict[Rules, list[RowView]]
    # Each different day in those tables.
    days: list[Day]


class WinnersView(Struct):
    monday: date
    rules: str
    names: list[Name]
    total: int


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
    # The founder is the first.
    members: list[MemberView]
    you: int
    your_name: Name
    # This week, and then last week if the club had begun.
    weeks: list[WeekView]
    winners: list[WinnersView]
    round: RoundView | None


class ClubGone(Reply, kw_only=True, tag="club_gone"):
    """The player has left or been removed, or the club has been deleted."""

    club: str


def today_of(club: Club, player: str, now_ms: int, zone: tzinfo) -> date:
    """Never before the day they joined, so that a member is always in their own table."""
    return max(days.day_of(now_ms, zone), club.members[club.players.index(player)].joined)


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
        first = model.monday_of(days.day_of(now_ms, days.LAST_ZONE)) - tables.WEEK
        last = tables.sunday_of(model.monday_of(days.day_of(now_ms, days.FIRST_ZONE)))
        scores = await load_scores(redis, club.players, first, last, now_ms)
        own_names = await names.load(redis, club.players)
        name_of, index = names.told_apart(own_names), {p: n for n, p in enumerate(club.players)}

        def week_view(monday: date) -> WeekView:
            dates = (monday + n * days.ONE_DAY for n in range(7))
            rows = {rules: tables.table(club, scores, monday, rules) for rules in DAILY_RULES}
            distinct = dict.fromkeys(
                day for each in rows.values() for row in each for day in row.days
            )
            at = {day: n for n, day in enumerate(distinct)}
            return WeekView(
                monday,
                final=tables.is_final(monday, now_ms),
                assisted_counts=tables.counts_assisted(club, monday),
                unsealed=sum(not days.is_sealed(day, now_ms) for day in dates),
                tables={
                    rules: [
                        RowView(
                            index[row.player], row.place, row.total, [at[day] for day in row.days]
                        )
                        for row in rows[rules]
                    ]
                    for rules in DAILY_RULES
                },
                days=list(distinct),
            )

        mondays = [first + n * tables.WEEK for n in range((last - first).days // 7 + 1)]
        card = await ScorecardStore(redis, club.round).load() if club.round else None
        return cls(
            club,
            now_ms - now_ms % days.QUARTER_HOUR_MS,
            own_names,
            members=[MemberView(club.tag_of(player), name) for player, name in name_of.items()],
            weeks={monday: week_view(monday) for monday in mondays},
            winners=_winners(club, name_of),
            round=card if card and now_ms < card.terms.expires_ms and not card.is_final else None,
        )

    def clubhouse(self, viewer: str, zone: tzinfo) -> Clubhouse:
        club, today = self.club, today_of(self.club, viewer, self.now_ms, zone)
        monday = model.monday_of(today)
        weeks = (self.weeks.get(each) for each in (monday, monday - tables.WEEK))
        return Clubhouse(
            club=club.code,
            name=club.shown_name,
            today=today,
            assisted_counts=club.assisted_counts,
            members=self.members,
            you=club.players.index(viewer),
            your_name=self.own_names[viewer],
            weeks=[week for week in weeks if week and any(week.tables.values())],
            winners=self.winners,
            round=self._round(viewer),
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


def _winners(club: Club, name_of: dict[str, Name]) -> list[WinnersView]:
    return [
        WinnersView(
            week.monday,
            rules,
            [name_of[each] if each else Message("former_member") for each in winners.players],
            winners.total,
        )
        for week in reversed(club.past_weeks)
        for rules, winners in week.winners.items()
    ]
