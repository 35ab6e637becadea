"""Clubs as JSON: one club's week, and a day in each of a player's clubs."""

import asyncio
from datetime import date, tzinfo
from typing import Final

from msgspec import Struct

from game.engine.rules import DAILY_RULES, Rules
from game.features.clubs import finding, model, store, tables
from game.features.clubs.model import Club
from game.features.clubs.view import today_of
from game.features.daily.scores import load_scores
from game.players import names
from game.players.caller import Caller
from game.players.names import Name

_MOST_SHOWN: Final = 5


class WeekRow(Struct):
    name: Name
    you: bool
    strokes: list[int | None]
    total: int
    place: int | None


class ClubWeek(Struct):
    name: Name
    monday: date
    week: dict[Rules, list[WeekRow]]


class DayRow(Struct):
    name: Name
    you: bool
    day: tables.Day


class ClubDay(Struct):
    club: str
    name: Name
    members: int
    played: int
    # The best few, and then the player if they are not among them.
    rows: list[DayRow]


async def week_of(caller: Caller, club: Club, zone: tzinfo) -> ClubWeek:
    redis, now_ms = caller.services.redis, caller.services.now_ms()
    monday = model.monday_of(today_of(club, caller.player_id, now_ms, zone))
    scores = await load_scores(redis, club.players, monday, tables.sunday_of(monday), now_ms)
    name_of = await names.look_up(redis, club.players)

    def rows(rules: Rules) -> list[WeekRow]:
        return [
            WeekRow(
                name=name_of[row.player],
                you=row.player == caller.player_id,
                strokes=[None if day.state == "missed" else day.strokes for day in row.days],
                total=row.total,
                place=row.place,
            )
            for row in sorted(tables.table(club, scores, monday, rules), key=lambda row: row.total)
        ]

    return ClubWeek(club.shown_name, monday, {rules: rows(rules) for rules in DAILY_RULES})


async def day_in_clubs(caller: Caller, day: date, rules: Rules) -> list[ClubDay]:
    services, you = caller.services, caller.player_id
    clubs = await finding.clubs_of(services, you)
    await asyncio.gather(*(store.renew(services.redis, club.id) for club in clubs))
    players = {player for club in clubs for player in club.players}
    scores = await load_scores(services.redis, players, day, day, services.now_ms())
    own_names = await names.load(services.redis, players)

    def summary(club: Club) -> ClubDay:
        assisted = tables.counts_assisted(club, model.monday_of(day))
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


def _order(day: tables.Day) -> tuple[bool, int, int]:
    return day.state != "counted", day.cards_left or 0, day.strokes or 0
