"""What players can do with their own data: rename, reset, transfer, download and erase."""

import secrets
from typing import Any

import msgspec

from game import clock, limits
from game.daily import calendar
from game.play.board import board_view
from game.players import names, progress
from game.players.visitor import Visitor
from game.refusals import NotFoundError
from game.store import lifetimes, players, scorecards, transfers
from game.store.formats import FORMAT, Record
from game.store.leaderboards import Leaderboards
from game.store.ledger import Edit


async def rename(visitor: Visitor, text: str) -> str:
    name = names.cleaned(text)
    await limits.RENAMES.spend(visitor.player_id)

    async def change(edit: Edit) -> None:
        player = await visitor.admit(edit)
        player.name, player.kept = name, True

    await visitor.transact(change)
    await announce_name(visitor.player_id)
    return name or names.generated(visitor.player_id)


async def announce_name(player_id: str) -> None:
    for entry in await players.rounds(player_id):
        await scorecards.announce(entry.round)


async def reset_statistics(visitor: Visitor) -> None:
    async def change(edit: Edit) -> None:
        player = await visitor.admit(edit)
        # A record is known by its start, so no two may share one.
        since_ms = max(edit.now_ms, player.record.since_ms + 1)
        player.record = Record(since_ms=since_ms, was_reset=True)

    await visitor.transact(change)


async def offer_transfer(visitor: Visitor) -> str:
    await limits.TRANSFER_LINKS.spend(visitor.player_id)
    await visitor.transact(visitor.admit)
    code = secrets.token_hex(16)
    await transfers.offer(code, visitor.player_id)
    return code


async def redeem_transfer(visitor: Visitor, code: str) -> str:
    """The id of the player who made the code."""
    await limits.TRANSFER_ATTEMPTS.spend(visitor.network)
    player_id = await transfers.take(code)
    if player_id is None:
        raise NotFoundError(
            "This link has expired or has been used. Make a new one on your other device."
        )
    return player_id


async def export(visitor: Visitor) -> dict[str, Any]:
    await limits.DOWNLOADS.spend(visitor.player_id)
    now_ms = clock.now_ms()
    return {
        "format": FORMAT,
        **await progress.progress_of(visitor.player_id),
        "games": [
            msgspec.Raw(msgspec.json.encode(board_view(game, now_ms)))
            async for game in players.games(visitor.player_id)
        ],
    }


async def erase(visitor: Visitor) -> None:
    """The player's own keys go last: they say where the rest is, should this have to be redone."""
    oldest_board = calendar.day_of(clock.now_ms()) - lifetimes.LEADERBOARD
    for day in await players.days(visitor.player_id):
        if day.best and day.date >= oldest_board:
            await Leaderboards(day.date, day.rules).remove(visitor.player_id)
    for entry in await players.rounds(visitor.player_id):
        await scorecards.unseat(entry.round, visitor.player_id)
    await players.erase(visitor.player_id)
