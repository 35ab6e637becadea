"""Bringing the stored game up to date with an entry, even if it has moved on elsewhere."""

from typing import Final

from game.engine.history import History
from game.engine.position import Status
from game.model.errors import NotAllowedError
from game.model.game import Game
from game.play import dealing, moves, practice
from game.play.past_games import PastGame, find_past_game
from game.play.sync.entries import Entry
from game.play.sync.receipts import Outcome, Receipt
from game.players import ids, statistics
from game.players.caller import Caller
from game.store.transaction import Transaction

# The ``since_ms`` of no current record.
_EARLIER_RECORD: Final = 0


class Merge:
    """One entry, in one transaction. ``receipt`` tells what became of it."""

    def __init__(
        self, caller: Caller, tx: Transaction, entry: Entry, states: list[History]
    ) -> None:
        self._caller = caller
        self._tx = tx
        self._entry = entry
        self._states = states
        self.receipt = Receipt(checksum=entry.checksum, version=entry.version + len(states) - 1)

    async def run(self, earlier: Receipt | None) -> Game:
        entry = self._entry
        game = await self._tx.game(entry.game)
        if game is None:
            past = await find_past_game(self._caller, entry.game, "best")
            was_stored = past or earlier or entry.version
            game = await (self._restore(earlier, past) if was_stored else self._deal())
        expected = (entry.rules, str(entry.as_deal.number))
        if not game.kind.counts_in_win_streak or (game.rules, game.deal) != expected:
            raise NotAllowedError("sync_wrong_game")

        # Steps that reached the server before, live or in a sync whose reply was lost.
        applied = game.version - entry.version
        if 0 <= applied < len(self._states) and self._states[applied] == game.history:
            await self._advance(game, self._states[applied + 1 :])
        else:
            await self._reconcile(game)
        self.receipt.counted_in, self.receipt.was_won = game.counted_in, game.was_won
        self.receipt.set_aside = self.receipt.set_aside or (earlier.set_aside if earlier else None)
        return game

    async def _deal(self) -> Game:
        entry, tx = self._entry, self._tx
        game, old = entry.as_deal.new_game(entry.game), await dealing.current_game(tx)
        if old and old.is_at_stake:
            # If the server has a later version, the player never saw those moves, so the game
            # is kept.
            was_seen = old.id == entry.replaces and entry.replaces_version in (None, old.version)
            self.receipt.set_aside = None if was_seen else old.id
        await dealing.add_game(self._caller, tx, game)
        await dealing.make_current(self._caller, tx, game, gives_up=not self.receipt.set_aside)
        return game

    async def _restore(self, earlier: Receipt | None, past: PastGame | None) -> Game:
        """Store again a game that the server had, but which has expired or been lost since."""
        entry, tx = self._entry, self._tx
        game, current = entry.as_deal.new_game(entry.game), await dealing.current_game(tx)
        await dealing.add_game(self._caller, tx, game)
        applied = (
            min(max(earlier.version - entry.version, 0), len(self._states) - 1) if earlier else 0
        )
        game.go_to(self._states[applied])
        game.version = entry.version + applied
        record = (await tx.player()).record
        stats = statistics.stats_for(record, game)
        if earlier:
            game.counted_in, game.was_won = earlier.counted_in, earlier.was_won
        elif not past and game.line and stats.played > stats.won:
            # Assume that the expired game was already counted as played, unless every played game
            # is a win.
            game.counted_in = record.since_ms
        if past:
            # Another device may have ended the game, after this one's receipt was written.
            was_reset_since = record.was_reset and past.ended_ms < record.since_ms
            game.counted_in = _EARLIER_RECORD if was_reset_since else record.since_ms
            game.was_won |= past.history.position.status is Status.WON
        game.was_won |= game.history.position.status is Status.WON
        if current and current is not game:
            game.replaced_by = current.id
        else:
            await dealing.make_current(self._caller, tx, game, gives_up=False)
        return game

    async def _advance(self, game: Game, states: list[History]) -> None:
        # A short delay loses the clock little, but only a live move may set a best time.
        if (game.is_started or states) and (not self._entry.timed or _first_win(states)):
            game.untimed = True
        for state in states:
            await moves.advance(self._caller, self._tx, game, state)

    async def _reconcile(self, game: Game) -> None:
        """The game has moved on elsewhere. Keep both lines, unless one holds the other."""
        ours, theirs = self._states[-1], game.history
        win = None if game.was_won else _first_win(self._states)
        self.receipt.outcome = Outcome.OVERTAKEN
        if len(self._states) == 1 or (not win and theirs.line.startswith(ours.line)):
            return
        extends_theirs = ours.line.startswith(theirs.line)
        if not extends_theirs:
            await self._keep_as_copy(game, theirs if win else ours)
        if win or extends_theirs:
            game.untimed = True
            await self._advance(game, [win, ours] if win and win is not ours else [ours])

    async def _keep_as_copy(self, game: Game, history: History) -> None:
        copy_id = ids.game_id(self._tx.player_id, "fork", game.id, history.line)
        if await self._tx.game(copy_id) is None:
            copy = practice.copy_of(history, copy_id, game.deal)
            await dealing.add_game(self._caller, self._tx, copy)
        self.receipt.outcome, self.receipt.copy = Outcome.FORKED, copy_id


def _first_win(states: list[History]) -> History | None:
    return next((state for state in states if state.position.status is Status.WON), None)
