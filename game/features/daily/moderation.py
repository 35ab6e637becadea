"""What the host can do about a result that should not be on show."""

from datetime import date

from game.engine.rules import Rules
from game.features.daily import calendar, results
from game.features.daily.leaderboards import Leaderboards, Row
from game.features.daily.model import PendingResult
from game.model.errors import NotFoundError
from game.players import names, outbox
from game.players.caller import Caller
from game.store.transaction import Transaction


async def listing(boards: Leaderboards, board: str, count: int) -> list[tuple[Row, names.Name]]:
    rows = (await boards.top(count)).rows[board]
    name_of = await names.look_up(boards.redis, [row.player for row in rows])
    return [(row, name_of[row.player]) for row in rows]


async def remove_result(caller: Caller, day: date, rules: Rules) -> None:
    """Takes it off both boards. A later finish of that deal does not bring it back."""

    def is_this_result(pending: PendingResult | None) -> bool:
        return pending is not None and (pending.date, pending.rules) == (day, rules)

    async def change(tx: Transaction) -> None:
        if entry := await calendar.find(tx, day, rules):
            entry.ranked = False
            await calendar.put(tx, entry)
            await results.unrank(tx, entry.game_ids(tx.player_id)[0])
        if player := await tx.find_player():
            player.outbox = [
                each
                for each in player.outbox
                if not is_this_result(outbox.read(PendingResult, each))
            ]

    boards = Leaderboards(caller.services.redis, day, rules)
    ((_, on_open_board),) = await boards.around([caller.player_id], 0)
    if not on_open_board.rows:
        raise NotFoundError("no_such_result", rules=rules.title(), day=day)
    await caller.transact(change)
    await boards.remove(caller.player_id)
