"""What a daily game leaves in the player's calendar and on the leaderboards."""

from typing import Final

from game.features.daily import calendar
from game.features.daily.kind import Daily
from game.features.daily.leaderboards import Leaderboards
from game.features.daily.model import DayEntry, PendingResult
from game.model import days, lifetimes
from game.model.game import Game
from game.model.result import Result
from game.players import outbox
from game.players.caller import Caller
from game.runtime.clock import in_ms
from game.store.transaction import Transaction

_LONGEST_GAME_MS: Final = in_ms(lifetimes.DAILY_GAME)


async def note_start(tx: Transaction, game: Game, daily: Daily) -> None:
    entry = await _entry_of(tx, game, daily)
    entry.played_in_time |= daily.can_be_ranked(tx.now_ms)
    await calendar.put(tx, entry)


async def note_finish(tx: Transaction, game: Game, daily: Daily) -> None:
    entry, end = await _entry_of(tx, game, daily), game.history.position
    result = Result(end.cards_left, end.score, _unpaused_ms(game, tx.now_ms), game.history.chains)
    in_time = daily.can_be_ranked(tx.now_ms)
    daily.finished_clean = daily.clean and in_time

    # The first move may have seemed late because the clock was ahead.
    entry.played_in_time |= in_time
    if result.beats(entry.best):
        entry.best = result
    if is_best_in_time := in_time and result.beats(entry.best_in_time):
        entry.best_in_time = result
    if is_best_clean := daily.finished_clean and result.beats(entry.best_clean):
        entry.best_clean = result
    if in_time and not end.cards_left:
        entry.cleared_ms = tx.now_ms
    await calendar.put(tx, entry)
    if is_best_in_time or is_best_clean:
        outbox.add(await tx.player(), PendingResult(daily.date, game.rules, daily.clean, result))


async def post(caller: Caller, pending: PendingResult) -> None:
    services, player_id = caller.services, caller.player_id
    boards = Leaderboards(services.redis, pending.date, pending.rules)
    await boards.post(
        player_id, pending.result, await services.uptime.now_ms(), clean=pending.clean
    )
    # A merge may have put an earlier game in this one's place while the result was on its way.
    entry = await calendar.load_entry(services.redis, player_id, pending.date, pending.rules)
    if entry and entry.games:
        await restate(caller, boards, player_id)
    await caller.undo_if_erased(lambda: boards.remove(player_id))


async def restate(caller: Caller, boards: Leaderboards, other: str) -> None:
    """Replace the rows of the caller and another player with what the caller's calendar has."""
    written = None
    while True:
        entry = await calendar.load_entry(boards.redis, caller.player_id, boards.day, boards.rules)
        ranked = (entry.best_clean, entry.best_in_time) if entry and entry.ranked else (None, None)
        # It is read again after each write, which may have overwritten a newer result.
        if ranked == written:
            return
        await boards.replace(caller.player_id, other, *(written := ranked))


async def unrank(tx: Transaction, game_id: str) -> None:
    game = await tx.game(game_id)
    if game and isinstance(game.kind, Daily):
        game.kind.ranked = False
        tx.push(game)


def _unpaused_ms(game: Game, now_ms: int) -> int:
    """If the system clock must have jumped since the first move, the game's own clock stands in."""
    since_ms = now_ms - (game.first_move_ms or now_ms)
    return since_ms if game.elapsed_ms <= since_ms <= _LONGEST_GAME_MS else game.elapsed_ms


async def _entry_of(tx: Transaction, game: Game, daily: Daily) -> DayEntry:
    entry = await calendar.find(tx, daily.date, game.rules) or DayEntry(
        date=daily.date,
        rules=game.rules,
        opened_ms=game.first_move_ms,
        ranked=daily.ranked,
        day_ends_ms=daily.ranked_until_ms - days.GRACE_MS,
    )
    entry.counted_in = game.counted_in
    return entry
