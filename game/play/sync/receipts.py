"""What became of the last games that a device synced.

A browser whose reply was lost may send a game again a week later, when the game itself has
expired. Its receipt keeps it from counting twice.
"""

from collections.abc import Sequence
from enum import StrEnum
from typing import ClassVar, Final

from msgspec import field

from game.model import limits
from game.model.documents import Document, Part
from game.store.transaction import Transaction

_MOST_RECEIPTS: Final = 2 * limits.GAMES_A_SYNC


class Outcome(StrEnum):
    STORED = "stored"
    OVERTAKEN = "overtaken"
    FORKED = "forked"
    REFUSED = "refused"
    LATER = "later"


class Receipt(Part, kw_only=True):
    # Of the entry: its checksum, and the version that its last step reached.
    checksum: int
    version: int
    outcome: Outcome = Outcome.STORED
    copy: str | None = None
    set_aside: str | None = None
    # Of the game.
    counted_in: int | None = None
    was_won: bool = False


class Receipts(Document, kw_only=True):
    FORMAT: ClassVar[int] = 1

    by_game: dict[str, Receipt] = field(default_factory=dict)


async def find(tx: Transaction, device: str, game_id: str) -> Receipt | None:
    receipts = await tx.find(Receipts, tx.address("synced", device))
    return receipts.by_game.get(game_id) if receipts else None


async def keep(
    tx: Transaction, device: str, batch: Sequence[str], game_id: str, receipt: Receipt
) -> None:
    address = tx.address("synced", device)
    receipts = await tx.find(Receipts, address) or Receipts()
    # A device sends its oldest games first, so a new first game means that it heard of the others.
    is_new_batch = game_id == batch[0] and game_id not in receipts.by_game
    kept = [each for each in receipts.by_game.items() if not is_new_batch or each[0] in batch]
    receipts.by_game = dict([*kept[-_MOST_RECEIPTS:], (game_id, receipt)])
    await tx.put(address, receipts)
