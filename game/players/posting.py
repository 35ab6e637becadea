"""Carries results from a player's own slot to the leaderboards and scorecards.

A commit notes a result as unposted. Posting it twice does no harm, and the note is struck out only
afterwards, so a crash at any point heals the next time the player comes.
"""

from contextlib import suppress

from game import clock
from game.daily import calendar
from game.refusals import UnavailableError
from game.store import lifetimes, scorecards
from game.store.formats import Player, UnpostedHole, UnpostedResult
from game.store.leaderboards import Leaderboards
from game.store.ledger import Edit, Ledger


async def post_unposted(ledger: Ledger, player: Player) -> None:
    posted = []
    for note in player.unposted:
        # On a cluster, one shard may be away while the others take their notes.
        with suppress(UnavailableError):
            if isinstance(note, UnpostedHole):
                await scorecards.post_strokes(note.round, ledger.player, note.number, note.strokes)
            else:
                await _post_result(ledger.player, note)
            posted.append(note)

    async def strike_out(edit: Edit) -> None:
        if stored := await edit.find_player():
            stored.unposted = [note for note in stored.unposted if note not in posted]

    if posted:
        await ledger.transact(strike_out)


async def _post_result(player_id: str, note: UnpostedResult) -> None:
    age_ms = clock.now_ms() - calendar.start_ms(note.date)
    if (rows_ms := clock.in_ms(lifetimes.LEADERBOARD) - age_ms) > 0:
        await Leaderboards(note.date, note.rules).post(
            player_id,
            note.result,
            clean=note.clean,
            rows_ms=rows_ms,
            tally_ms=clock.in_ms(lifetimes.DAILY_DEAL) - age_ms,
        )
