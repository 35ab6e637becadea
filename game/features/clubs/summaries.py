"""Clubs as JSON: one club's week, and a day in each of a player's clubs."""

import asyncio
from datetime import date, tzinfo
from typing import Final

from msgspec import Struct

from game.engine.rules import DAILY_RULES, Rules
from game.features.clubs import finding, model, store, tables, view, weeks
from game.features.clubs.model import Club, Day, Row
from game.features.daily.scores import load_scores
from game.model import days
from game.players import names
from game.players.caller import Caller
from game.players.names import Name

_MOST_SHOWN: Final = 5


class WeekRow(Struct):
    name: Name
    you: bool
    strokes: list[int | None]
    total: int
    # The strokes given. The place goes by the total less these.
    allowance: int
    place: int | None


class ClubWeek(Struct):
    name: Name
    monday: date
    final: bool
    week: dict[Rules, list[WeekRow]]


class DayRow(Struct):
    name: Name
    you: bool
    day: Day


class ClubDay(Struct):
    club: str
    name: Name
    members: int
    played: int
    # The best few, and then the player if they are not among them.
    rows: list[DayRow]


async def week_of(caller: Caller, club: Club, zone: tzinfo, monday: date | None = None) -> ClubWeek:
    """By default the present week. The caller need not be a member."""
    services, you = caller.services, club.member(caller.player_id)
    now_ms = services.now_ms()
    today = view.today_of(you, now_ms, zone) if you else days.day_of(now_ms, zone)
    monday = monday or model.monday_of(today)
    week = (await weeks.load(services, club, [monday])).get(monday)
    name_of = view.by_number(club, await names.look_up(services.redis, club.players))

    def week_row(row: Row) -> WeekRow:
        return WeekRow(
            name=name_of.get(row.member, view.FORMER_MEMBER),
            you=you is not None and row.member in you.numbers,
            strokes=[None if day.state == "missed" else day.strokes for day in row.days],
            total=row.total,
            allowance=row.allowance or 0,
            place=row.place,
        )

    rows = {rules: list(map(week_row, week.tables[rules] if week else ())) for rules in DAILY_RULES}
    return ClubWeek(club.shown_name, monday, weeks.is_final(club, monday, now_ms), rows)


async def day_in_clubs(caller: Caller, day: date, rules: Rules) -> list[ClubDay]:
    services, you = caller.services, caller.player_id
    clubs = await finding.clubs_of(services, you)
    await asyncio.gather(*(store.renew(services, club.id) for club in clubs))
    players = {player for club in clubs for player in club.players}
    scores = await load_scores(services.redis, players, day, day, services.now_ms())
    own_names = await names.load(services.redis, players)

    def summary(club: Club) -> ClubDay:
        assisted = club.counts_assisted(model.monday_of(day))
        name_of = names.told_apart({player: own_names[player] for player in club.players})
        rows = [
            DayRow(name, player == you, tables.day_from(scores[player][day, rules], assisted))
            for player, name in name_of.items()
        ]
        played = [row for row in rows if row.day.cards_left is not None]
        played.sort(key=lambda row: _order(row.day))
        shown = played[:_MOST_SHOWN] + [row for row in played[_MOST_SHOWN:] if row.you]
        return ClubDay(club.code, club.shown_name, len(rows), len(played), shown)

    return list(map(summary, clubs))


def _order(day: Day) -> tuple[bool, int, int]:
    return day.state != "counted", day.cards_left or 0, day.strokes or 0
