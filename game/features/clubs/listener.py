"""What clubs do at each event in a player's life."""

from contextlib import suppress
from typing import Any

from game.features.clubs import finding, membership, store
from game.features.clubs.model import Memberships
from game.features.daily.kind import Daily
from game.features.daily.merging import CalendarReader
from game.model.errors import RefusalError, UnreadableError
from game.model.game import Game
from game.players.caller import Caller
from game.players.listener import MergedPlayer
from game.store.transaction import Transaction


class ClubsListener(CalendarReader):
    player_parts = (store.MEMBERSHIPS_PART,)

    async def game_started(self, tx: Transaction, game: Game) -> None:
        await _announce_with_move(tx, game)

    async def game_finished(self, tx: Transaction, game: Game) -> None:
        await _announce_with_move(tx, game)

    async def move_stored(self, caller: Caller, game: Game) -> None:
        if isinstance(game.kind, Daily) and game.moves == 1:
            with suppress(RefusalError):
                await finding.start_fixing_strokes(caller.services, caller.player_id)

    async def renamed(self, caller: Caller) -> None:
        redis = caller.services.redis
        for club_id in (await store.memberships(redis, caller.player_id)).clubs:
            await redis.call(*store.notice(redis, club_id))

    async def export(self, caller: Caller) -> dict[str, Any]:
        player = caller.player_id
        return {
            "clubs": [
                {
                    "club": club.code,
                    "name": club.shown_name,
                    "founder": club.founder == player,
                    "joined": member.joined,
                    "members": len(club.members),
                    "weeks_won": [
                        {"monday": week.monday, "rules": rules, "total": winners.total}
                        for week in club.past_weeks
                        for rules, winners in week.winners.items()
                        if any(number in winners.members for number in member.numbers)
                    ],
                }
                for club in await finding.clubs_of(caller.services, player)
                if (member := club.member(player))
            ]
        }

    async def before_calendars_merge(self, caller: Caller, merged: MergedPlayer) -> None:
        for player in (caller.player_id, merged.id):
            own = await store.memberships(caller.services.redis, player)
            for club_id in (*own.clubs, *own.left):
                with suppress(UnreadableError):
                    await finding.load(caller.services, club_id)

    async def merge(self, caller: Caller, merged: MergedPlayer) -> None:
        await membership.merge(caller, merged.id)

    async def erase(self, caller: Caller) -> None:
        own = await store.memberships(caller.services.redis, caller.player_id)
        for club_id in (*own.clubs, *own.left):
            with suppress(UnreadableError):
                await membership.forget(caller.services, caller.player_id, club_id)


async def _announce_with_move(tx: Transaction, game: Game) -> None:
    """Nothing is written to a club: its open pages read the result from the player's calendar."""
    if isinstance(game.kind, Daily) and game.kind.can_be_ranked(tx.now_ms):
        # A list that cannot be read must not stop the move.
        with suppress(RefusalError):
            own = await tx.find(Memberships, store.memberships_address(tx.player_id))
            for club_id in own.clubs if own else ():
                await tx.queue(*store.notice(tx.redis, club_id))
