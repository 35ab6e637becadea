"""A day's standings, live. They are polled, so a rush of results costs no more than one."""

import asyncio
import datetime
from dataclasses import dataclass
from typing import TypeAlias

from game.engine.rules import Rules
from game.features.daily import standings
from game.features.daily.model import DailyDeal
from game.features.daily.replies import OwnRanks, StandingView
from game.features.daily.standings import Overview, Placing
from game.model import days
from game.players.services import Services
from game.web.socket.connection import Connection
from game.web.socket.protocol import Reply
from game.web.socket.topic import Topic

# The quarter of an hour, since each is midnight somewhere, and each ruleset's overview.
_State: TypeAlias = tuple[int, list[Overview]]
_Viewer: TypeAlias = tuple[datetime.tzinfo, tuple[Placing, ...]]


class Standings(Reply, kw_only=True, tag="standings"):
    date: datetime.date
    today: datetime.date
    zone: str
    now_ms: int
    next_day_ms: int
    ranked_until_ms: int
    sealed_until_ms: int
    deals: dict[Rules, StandingView]


class Ranks(Reply, kw_only=True, tag="ranks"):
    date: datetime.date
    deals: dict[Rules, OwnRanks]


@dataclass(frozen=True)
class DayTopic(Topic[_State, _Viewer]):
    services: Services
    day: datetime.date
    deals: dict[Rules, DailyDeal]
    zone: datetime.tzinfo | None

    pause_seconds = poll_seconds = 1
    most_per_connection = 1

    @property
    def key(self) -> str:
        return f"day {self.day}"

    async def load(self, previous: _State | None) -> _State:
        overviews = [
            await standings.load_overview(self.services, self.day, rules, deal)
            for rules, deal in self.deals.items()
        ]
        return self.services.now_ms() // days.QUARTER_HOUR_MS, overviews

    async def load_viewer(self, state: _State, connection: Connection) -> _Viewer:
        player_id = connection.caller.player_id
        placings = await standings.load_placings(self.services, state[1], player_id, self.zone)
        return self.zone or datetime.UTC, placings

    async def refresh_viewers(self, state: _State, viewers: dict[Connection, _Viewer]) -> None:
        """Everyone's ranks, in one read for each ruleset."""
        players = [connection.caller.player_id for connection in viewers]
        found = await asyncio.gather(
            *(standings.load_neighbourhoods(self.services, each, players) for each in state[1])
        )
        for connection, *arounds in zip(list(viewers), *found, strict=True):
            zone, placings = viewers.pop(connection)
            moved = tuple(filter(None, map(Placing.moved_to, placings, arounds)))
            if len(moved) == len(placings):
                viewers[connection] = zone, moved

    def render(self, state: _State, viewer: _Viewer) -> list[Reply]:
        (zone, placings), now_ms = viewer, self.services.now_ms()
        today = days.day_of(now_ms, zone)
        reply = Standings(
            date=self.day,
            today=today,
            zone=str(zone),
            now_ms=now_ms,
            next_day_ms=days.end_ms(today, zone),
            ranked_until_ms=days.ranked_until_ms(self.day, zone),
            sealed_until_ms=days.sealed_until_ms(self.day),
            deals={
                overview.rules: standings.standing_view(overview, placing)
                for overview, placing in zip(state[1], placings, strict=True)
            },
        )
        return [reply]

    def render_refreshed(self, state: _State, viewer: _Viewer) -> list[Reply]:
        """Only the ranks, since whole standings cost several times as much to make and send."""
        placings = viewer[1]
        if not any(each.you.best for each in placings) or any(
            each.is_near_top for each in placings
        ):
            return self.render(state, viewer)
        deals = {
            overview.rules: standings.own_ranks(overview, placing)
            for overview, placing in zip(state[1], placings, strict=True)
        }
        return [Ranks(date=self.day, deals=deals)]
