"""`golf moderate`: list a leaderboard with players' ids, and remove a name or a result."""

import asyncio
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from game import app
from game.engine.rules import DAILY_RULES, Rules
from game.features.daily import moderation
from game.features.daily.leaderboards import BOARDS, Leaderboards
from game.model import days
from game.model.errors import RefusalError, UnavailableError
from game.players import account
from game.players.caller import Caller
from game.web.wording.catalog import word


class Command(BaseCommand):
    help = "List a leaderboard with its players' ids, or remove a name or a result."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        listing = actions.add_parser("list", help="show a leaderboard, with each player's id")
        listing.add_argument("--board", choices=BOARDS, default="open")
        listing.add_argument("--top", type=int, default=50, help="how many rows (default: 50)")
        name = actions.add_parser("remove-name", help="put a player's generated name back")
        result = actions.add_parser("remove-result", help="take a result off both boards")
        for action in (name, result):
            action.add_argument("player", help="an id from the list")
        for action in (listing, result):
            action.add_argument("--date", help="YYYY-MM-DD (default: today, by UTC)")
            action.add_argument("--rules", choices=[*map(str, DAILY_RULES)], default="classic")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            self.stdout.write(asyncio.run(self._run(options)))
        except UnavailableError:
            raise CommandError(
                "Redis is out of reach. Run this while the site is up, with the same settings."
            ) from None
        except RefusalError as refusal:
            raise CommandError(word(refusal.message)) from None

    async def _run(self, options: dict[str, Any]) -> str:
        services = app.services()
        try:
            if options["action"] == "remove-name":
                name = await account.remove_name(Caller(services, options["player"]))
                return f"That player is now {word(name)}."
            day = days.parse_day(options["date"], services.now_ms())
            rules = Rules(options["rules"])
            if options["action"] == "remove-result":
                await moderation.remove_result(Caller(services, options["player"]), day, rules)
                return f"Removed from the {rules.title()} boards of {day}."
            if options["top"] < 1:
                raise CommandError("--top must be at least 1.")
            lines = [
                f"{row.rank:>5}  {row.player}  {row.result.cards_left:>2} left  "
                f"{row.result.score:>4} points  {row.result.time_ms / 1000:>7.1f} s  {word(name)}"
                for row, name in await moderation.listing(
                    Leaderboards(services.redis, day, rules), options["board"], options["top"]
                )
            ]
            return "\n".join(lines) or f"No {rules.title()} results on {day}."
        finally:
            await services.redis.close()
