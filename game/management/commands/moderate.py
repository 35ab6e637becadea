"""`golf moderate`: see leaderboards and clubs with players' ids, and remove what should go."""

import asyncio
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from game import app
from game.engine.rules import DAILY_RULES, Rules
from game.features.clubs import finding
from game.features.clubs import moderation as club_moderation
from game.features.daily import moderation
from game.features.daily.leaderboards import BOARDS, Leaderboards
from game.management import name_search
from game.model import days
from game.model.errors import RefusalError, UnavailableError
from game.players import account, merging, names
from game.players.caller import Caller
from game.players.services import Services
from game.store import players
from game.web.wording.catalog import word

_MOST_FOUND = 50


class Command(BaseCommand):
    help = "Find players and their ids, lock or remove a name, or remove a result or a club."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        search = actions.add_parser("find", help="find players by the name shown, or a part of it")
        search.add_argument("name", nargs="+")
        listing = actions.add_parser("list", help="show a leaderboard, with each player's id")
        listing.add_argument("--board", choices=BOARDS, default="open")
        listing.add_argument("--top", type=int, default=50, help="how many rows (default: 50)")
        name = actions.add_parser("remove-name", help="put a player's generated name back")
        lock = actions.add_parser("lock-name", help="do that, and refuse any other name")
        unlock = actions.add_parser("unlock-name", help="let a player choose a name again")
        result = actions.add_parser("remove-result", help="take a result off boards and clubs")
        clubs = actions.add_parser("list-clubs", help="show a player's clubs, with their ids")
        members = actions.add_parser("list-members", help="show a club, with each member's id")
        club_name = actions.add_parser("remove-club-name", help="call a club “Unnamed club”")
        member = actions.add_parser("remove-member", help="take a player out of a club")
        deletion = actions.add_parser("delete-club", help="delete a club; members keep their games")
        for action in (members, club_name, member, deletion):
            action.add_argument("club", help="the club's link, code or id")
        for action in (name, lock, unlock, result, clubs, member):
            action.add_argument("player", help="an id from find or a list")
        for action in (listing, result):
            action.add_argument("--date", help="YYYY-MM-DD (default: today, by UTC)")
            action.add_argument("--rules", choices=[*map(str, DAILY_RULES)], default="classic")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            self.stdout.write(asyncio.run(_run(options)))
        except UnavailableError:
            raise CommandError(
                "Redis is out of reach. Run this while the site is up, with the same settings."
            ) from None
        except RefusalError as refusal:
            raise CommandError(word(refusal.message)) from None


async def _run(options: dict[str, Any]) -> str:
    services = app.services()
    moderate = _club if "club" in options else _leaderboard if "rules" in options else _player
    try:
        if "name" in options:
            return await _find(services, " ".join(options["name"]))
        if "player" in options:
            # An id that was listed a while ago may have been merged into another since.
            options["player"] = await merging.survivor_of(services, options["player"])
        return await moderate(services, options)
    finally:
        await services.redis.close()


async def _find(services: Services, text: str) -> str:
    found, lines = await name_search.find(services.redis, text), []
    for player_id in found[:_MOST_FOUND]:
        if player := await players.load(services.redis, player_id):
            played = sum(stats.played for stats in player.record.stats.values())
            generated = word(names.generated(player_id))
            name = f"{word(names.shown(player_id, player.name))} ({generated})"
            lock = " (locked)" if player.is_name_locked else ""
            lines.append(
                f"{player_id}  {played:>5} played  {name if player.name else generated}{lock}"
            )
    if not lines:
        raise CommandError("No player has that name.")
    if len(found) > _MOST_FOUND:
        lines.append(f"And {len(found) - _MOST_FOUND:,} more. Give more of the name.")
    return "\n".join(lines)


async def _player(services: Services, options: dict[str, Any]) -> str:
    caller = Caller(services, options["player"])
    match options["action"]:
        case "remove-name":
            name = await account.remove_name(caller)
            return f"That player is now {word(name)}. lock-name stops them choosing another name."
        case "lock-name":
            name = await account.remove_name(caller, lock=True)
            return f"That player is now {word(name)}, until unlock-name."
        case "unlock-name":
            await account.unlock_name(caller)
            return "That player may choose a name again."
    clubs = await finding.clubs_of(services, options["player"])
    lines = [
        f"{club.id}  {len(club.members):>3} members  {word(club.shown_name)}" for club in clubs
    ]
    return "\n".join(lines) or "That player is in no club."


async def _leaderboard(services: Services, options: dict[str, Any]) -> str:
    day, rules = days.parse_day(options["date"], services.now_ms()), Rules(options["rules"])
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


async def _club(services: Services, options: dict[str, Any]) -> str:
    club = await club_moderation.find(services, options["club"])
    match options["action"]:
        case "remove-club-name":
            await club_moderation.remove_name(services, club)
            return "The club has no name until its founder gives it one."
        case "remove-member":
            await club_moderation.remove_member(services, club, options["player"])
            return f"Removed from {word(club.shown_name)}."
        case "delete-club":
            await club_moderation.delete(services, club)
            return f"Deleted {word(club.shown_name)}."
    lines = [
        f"{player}  {'founder' if player == club.founder else 'member ':7}  {word(name)}"
        for player, name in (await names.look_up(services.redis, club.players)).items()
    ]
    return "\n".join([word(club.shown_name), *lines])
