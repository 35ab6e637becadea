"""What the host can do about a name or a result that should not be on show."""

from datetime import date

from game import account
from game.engine.rules import Rules
from game.players import ids, names
from game.players.visitor import Visitor
from game.refusals import NotFoundError
from game.store.formats import UnpostedResult
from game.store.leaderboards import Leaderboards, Row
from game.store.ledger import Edit


async def listing(day: date, rules: Rules, board: str, count: int) -> list[tuple[Row, str]]:
    rows = (await Leaderboards(day, rules).top(count)).rows[board]
    name_of = await names.look_up([row.player for row in rows])
    return [(row, name_of[row.player]) for row in rows]


async def remove_name(player_id: str) -> str:
    """Returns the generated name that stands in its place."""

    async def change(edit: Edit) -> None:
        player = await edit.find_player()
        if player is None:
            raise NotFoundError("There is no player with that id.")
        player.name = None

    await Visitor(player_id).transact(change)
    await account.announce_name(player_id)
    return names.generated(player_id)


async def remove_result(player_id: str, day: date, rules: Rules) -> None:
    """Takes it off both boards. A later finish of that deal does not bring it back."""

    async def change(edit: Edit) -> None:
        if entry := await edit.day(day, rules):
            entry.ranked = False
        game = await edit.game(ids.daily_game_id(player_id, day, rules))
        if game and game.daily:
            game.daily.ranked = False
            edit.tell_other_tabs(game)
        if player := await edit.find_player():
            player.unposted = [
                note
                for note in player.unposted
                if not (
                    isinstance(note, UnpostedResult) and (note.date, note.rules) == (day, rules)
                )
            ]

    boards = Leaderboards(day, rules)
    if not (await boards.around(player_id, 0))["open"].rows:
        raise NotFoundError(f"That player has no {rules.title()} result on {day}.")
    await Visitor(player_id).transact(change)
    await boards.remove(player_id)
