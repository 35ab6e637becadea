"""What a daily game leaves in the player's calendar and on the leaderboards."""

from game.features.daily import store
from game.features.daily.leaderboards import Leaderboards
from game.features.daily.model import DayEntry, PendingResult
from game.model import days, lifetimes
from game.model.game import Game
from game.model.kinds import DailyFacts
from game.model.result import Result
from game.players import outbox
from game.players.caller import Caller
from game.runtime.clock import in_ms
from game.store.transaction import Transaction


async def note_start(tx: Transaction, game: Game, daily: DailyFacts) -> DayEntry:
    address = store.entry_address(tx.player_id, daily.date, game.rules)
    entry = await tx.find(DayEntry, address)
    if entry is None:
        entry = DayEntry(date=daily.date, rules=game.rules, ranked=daily.ranked)
        await tx.put(address, entry)
    entry.counted_in = game.counted_in
    return entry


async def note_finish(tx: Transaction, game: Game, daily: DailyFacts) -> None:
    entry, end = await note_start(tx, game, daily), game.history.position
    unpaused_ms = max(tx.now_ms - (game.first_move_ms or tx.now_ms), 0)
    result = Result(end.cards_left, end.score, unpaused_ms, game.history.chains)

    daily.finished_clean = daily.clean and daily.can_be_ranked(tx.now_ms)
    is_best = result.beats(entry.best)
    is_best_clean = daily.clean and result.beats(entry.best_clean)
    if is_best:
        entry.best = result
    if not daily.can_be_ranked(tx.now_ms):
        return
    if is_best_clean:
        entry.best_clean = result
    if not end.cards_left:
        entry.cleared_ms = tx.now_ms
    if is_best or is_best_clean:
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
