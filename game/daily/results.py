"""What a daily game leaves in the player's history and on the leaderboards."""

from game.daily import calendar
from game.store.formats import FORMAT, DailyFacts, DayEntry, Game, Result, UnpostedResult
from game.store.ledger import Edit


def can_be_ranked(daily: DailyFacts, now_ms: int) -> bool:
    return daily.ranked and calendar.is_sealed(daily.date, now_ms)


async def note_start(edit: Edit, game: Game, daily: DailyFacts) -> DayEntry:
    entry = await edit.day(daily.date, game.rules)
    if entry is None:
        entry = DayEntry(format=FORMAT, date=daily.date, rules=game.rules, ranked=daily.ranked)
        await edit.add(entry)
    entry.counted_in = game.counted_in
    return entry


async def note_finish(edit: Edit, game: Game, daily: DailyFacts) -> None:
    entry, end = await note_start(edit, game, daily), game.history.position
    unpaused_ms = max(edit.now_ms - (game.first_move_ms or edit.now_ms), 0)
    result = Result(end.cards_left, end.score, unpaused_ms, game.history.chains)

    daily.finished_clean = daily.clean and can_be_ranked(daily, edit.now_ms)
    is_best = result.beats(entry.best)
    is_best_clean = daily.clean and result.beats(entry.best_clean)
    if is_best:
        entry.best = result
    if not can_be_ranked(daily, edit.now_ms):
        return
    if is_best_clean:
        entry.best_clean = result
    if not end.cards_left:
        entry.cleared_ms = edit.now_ms
    if is_best or is_best_clean:
        note = UnpostedResult(daily.date, game.rules, daily.clean, result)
        (await edit.player()).unposted.append(note)
