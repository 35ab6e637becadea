"""What a daily game leaves in the player's calendar and on the leaderboards."""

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


async def note_start(tx: Transaction, game: Game, daily: Daily) -> None:
    entry = await _entry_of(tx, game, daily)
    entry.played_in_time |= daily.can_be_ranked(tx.now_ms)
    await calendar.put(tx, entry)


async def note_finish(tx: Transaction, game: Game, daily: Daily) -> None:
    entry, end = await _entry_of(tx, game, daily), game.history.position
    unpaused_ms = max(tx.now_ms - (game.first_move_ms or tx.now_ms), 0)
    result = Result(end.cards_left, end.score, unpaused_ms, game.history.chains)
    in_time = daily.can_be_ranked(tx.now_ms)
    daily.finished_clean = daily.clean and in_time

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
    age_ms = caller.services.now_ms() - days.start_ms(pending.date)
    if (rows_ms := in_ms(lifetimes.LEADERBOARD) - age_ms) > 0:
        await Leaderboards(caller.services.redis, pending.date, pending.rules).post(
            caller.player_id,
            pending.result,
            clean=pending.clean,
            rows_ms=rows_ms,
            tally_ms=in_ms(lifetimes.DAILY_DEAL) - age_ms,
        )


async def _entry_of(tx: Transaction, game: Game, daily: Daily) -> DayEntry:
    entry = await calendar.find(tx, daily.date, game.rules) or DayEntry(
        date=daily.date,
        rules=game.rules,
        ranked=daily.ranked,
        day_ends_ms=daily.ranked_until_ms - days.GRACE_MS,
    )
    entry.counted_in = game.counted_in
    return entry
