"""Applying a batch of entries in order, each in a transaction of its own."""

from collections.abc import Sequence
from dataclasses import dataclass

from game.engine.errors import MessageError
from game.engine.messages import Message
from game.model import limits
from game.model.errors import ErasedError, InternalError, RateLimitedError, UnavailableError
from game.model.game import Game
from game.play.sync import receipts
from game.play.sync.entries import Entry
from game.play.sync.merging import Merge
from game.play.sync.receipts import Outcome, Receipt
from game.players.caller import Caller
from game.players.listener import Listener
from game.store.transaction import Transaction


@dataclass(frozen=True, slots=True)
class Synced:
    game_id: str
    outcome: Outcome
    game: Game | None = None
    copy: str | None = None
    set_aside: str | None = None
    message: Message | None = None


async def sync(caller: Caller, device: str, entries: Sequence[Entry]) -> list[Synced]:
    if not entries:
        await caller.transact(lambda tx: receipts.note_caught_up(tx, device))
    batch, results = [entry.game for entry in entries], []
    for index, entry in enumerate(entries):
        try:
            results.append(await _sync_one(caller, device, batch, entry))
        except RateLimitedError as error:
            rest = batch[index:]
            return results + [Synced(each, Outcome.LATER, message=error.message) for each in rest]
        except (UnavailableError, InternalError, ErasedError):
            # The entry may be good, so the browser must keep it and send it again.
            raise
        except MessageError as error:
            results.append(Synced(entry.game, Outcome.REFUSED, message=error.message))
    return results


async def _sync_one(caller: Caller, device: str, batch: list[str], entry: Entry) -> Synced:
    # Replaying is the work, so it is charged whatever comes of it.
    await caller.limiter.spend(limits.SYNCED_STEPS, len(entry.line) + len(entry.steps) + 1)
    states = entry.replay()

    async def change(tx: Transaction) -> tuple[Game | None, Receipt]:
        await caller.find_or_create_player(tx)
        earlier = await receipts.find(tx, device, entry.game)
        if earlier and earlier.checksum == entry.checksum:
            return await tx.game(entry.game), earlier
        tx.played_ms = await receipts.vouched_time_ms(tx, device, entry.played_ms)
        merge = Merge(caller, tx, entry, states)
        game = await merge.run(earlier)
        if entry.steps or merge.receipt.set_aside:
            await receipts.keep(tx, device, batch, entry.game, merge.receipt)
        return game, merge.receipt

    game, receipt = await caller.transact(change)
    if game and entry.steps:
        for listener in caller.services.listeners(Listener):
            await listener.move_stored(caller, game)
    return Synced(entry.game, receipt.outcome, game, receipt.copy, receipt.set_aside)
