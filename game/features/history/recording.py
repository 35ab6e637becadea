"""Putting games into the history, as they end or from before it began."""

from contextlib import suppress
from typing import Final, NamedTuple

from game.engine.position import Status
from game.features.daily.kind import Daily
from game.features.history import model, store
from game.features.history.grades import GradeBook
from game.features.history.model import Entry
from game.features.rounds.kind import Hole
from game.model import lifetimes
from game.model.errors import UnreadableError
from game.model.game import Game
from game.players.caller import Caller
from game.runtime.clock import in_ms
from game.store import players
from game.store.transaction import Transaction

_NEWEST: Final = 3
# How far apart the clocks of two machines may be.
_CLOCK_SLACK_MS: Final = 60_000
# A queued write cannot be read back, and one sync can end a game several times. So the Game
# object, which lives for one attempt at a transaction, remembers what was queued for it.
_QUEUED: Final = "queued_for_history"


class _Known(NamedTuple):
    entry: Entry | None
    history_is_new: bool


async def record(tx: Transaction, game: Game) -> None:
    """The list is read outside the transaction's check. That is safe, because every transaction
    that changes a game's entry changes the game too."""
    earlier, is_new = vars(game).get(_QUEUED) or await _look_up(tx, game)
    entry = model.entry_for(game, tx.played_ms)
    entry = model.merged(earlier, entry) if earlier else entry
    if entry is not earlier:
        await store.add_newest(tx, entry, replacing=earlier)
    vars(game)[_QUEUED] = _Known(entry, is_new)


def is_among_first(game: Game) -> bool:
    """Whether the transaction that returned this game made one of the first entries."""
    return _QUEUED in vars(game) and vars(game)[_QUEUED].history_is_new


async def _look_up(tx: Transaction, game: Game) -> _Known:
    """Usually the newest entries show that nothing else has ended since this game began."""
    newest = await store.load(tx.redis, tx.player_id, _NEWEST)
    entry = next((each for each in newest if each.game == game.id), None)
    # These can have been stored again after expiring, with a new first move.
    began_ms = 0 if isinstance(game.kind, Daily) or game.untimed else game.first_move_ms or 0
    if newest and not entry and newest[-1].ended_ms >= began_ms - _CLOCK_SLACK_MS:
        entry = await store.find(tx.redis, tx.player_id, game.id)
    return _Known(entry, len(newest) < _NEWEST)


async def import_stored_games(caller: Caller) -> None:
    """Once for each player: the games that ended before the site kept a history."""
    redis, player_id = caller.services.redis, caller.player_id

    async def change(tx: Transaction) -> None:
        book = await store.find_grades(tx)
        if book.imported or await tx.find_player() is None:
            return
        known = {entry.game for entry in await store.load(redis, player_id)}
        entries = [
            model.entry_for(game, _estimated_end_ms(game))
            async for game in players.games(redis, player_id)
            if game.id not in known and _has_ended(game)
        ]
        await store.add_oldest(tx, sorted(entries, key=lambda each: -each.ended_ms))
        book.imported = True
        await store.put_grades(tx, book)

    await caller.store.transact(change)


async def load_for_display(caller: Caller) -> tuple[list[Entry], GradeBook | None]:
    """The entries, after any import, and their grades. Damaged grades hide no games."""
    redis, player_id = caller.services.redis, caller.player_id
    book = None
    with suppress(UnreadableError):
        book = await store.load_grades(redis, player_id)
        if not book.imported:
            await import_stored_games(caller)
    return await store.load(redis, player_id), book


def _estimated_end_ms(game: Game) -> int:
    """A game does not store its end. A hole handed in untouched has only its round's start."""
    if game.first_move_ms is None and isinstance(game.kind, Hole):
        return game.kind.expires_ms - in_ms(lifetimes.ROUND)
    return (game.first_move_ms or 0) + game.elapsed_ms


def _has_ended(game: Game) -> bool:
    if game.kind.ends_by_hand_in:
        return game.kind.is_closed
    if not game.is_started:
        return False
    return bool(game.replaced_by) or game.history.position.status is not Status.PLAYING
