"""The daily's socket commands."""

from typing import assert_never

from game.analysis.client import SolverClient
from game.engine.rules import DAILY_RULES, Rules
from game.features.daily.deals import DailyDeals
from game.features.daily.games import open_daily, playable_day
from game.features.daily.topic import DayTopic
from game.model import days
from game.web.socket.connection import Connection
from game.web.socket.feeds import Feeds
from game.web.socket.protocol import Command, Reply


class Daily(Command, frozen=True, kw_only=True, tag="daily"):
    is_slow = True

    rules: Rules = Rules.CLASSIC
    date: str | None = None
    zone: str | None = None


class Watch(Command, frozen=True, kw_only=True, tag="watch"):
    is_slow = True

    date: str | None = None
    zone: str | None = None


async def handle(connection: Connection, solver: SolverClient, command: Daily | Watch) -> Reply:
    caller, services = connection.caller, connection.caller.services
    zone = None if command.zone is None else days.parse_zone(command.zone)
    day = await playable_day(caller, command.date, zone)
    match command:
        case Daily():
            return connection.board(await open_daily(caller, solver, day, command.rules, zone))
        case Watch():
            deals = services.get(DailyDeals)
            dealt = {rules: await deals.deal_for(day, rules, solver) for rules in DAILY_RULES}
            topic = DayTopic(services, day, dealt, zone)
            return await services.get(Feeds).subscribe_and_reply(connection, topic)
        case _:
            assert_never(command)
