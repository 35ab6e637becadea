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
from game.store import codec
from game.store.client import pairs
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
    FORMAT: ClassVar[int] = 2

    by_game: dict[str, Receipt] = field(default_factory=dict)
    # When the device last had nothing waiting. What it syncs next was played after that.
    caught_up_ms: int | None = None
    # The device that has gone longest without a sync gives way to a new one.
    synced_ms: int = 0


async def find(tx: Transaction, device: str, game_id: str) -> Receipt | None:
    receipts = await tx.find(Receipts, tx.address("synced", device))
    return receipts.by_game.get(game_id) if receipts else None


async def keep(
    tx: Transaction, device: str, batch: Sequence[str], game_id: str, receipt: Receipt
) -> None:
    receipts = await _find_or_add(tx, device)
    # A device sends its oldest games first. If the first is new, the last batch was confirmed.
    is_new_batch = game_id == batch[0] and game_id not in receipts.by_game
    kept = [each for each in receipts.by_game.items() if not is_new_batch or each[0] in batch]
    receipts.by_game = dict([*kept[-_MOST_RECEIPTS:], (game_id, receipt)])


async def note_caught_up(tx: Transaction, device: str) -> None:
    if await tx.find_player():
        (await _find_or_add(tx, device)).caught_up_ms = tx.now_ms


async def vouched_time_ms(tx: Transaction, device: str, claimed_ms: int | None) -> int:
    """The time of offline play, kept between the device's last contact and now."""
    if claimed_ms is None:
        return tx.now_ms
    receipts = await tx.find(Receipts, tx.address("synced", device))
    earliest_ms = (receipts and receipts.caught_up_ms) or (await tx.player()).record.since_ms
    return min(max(claimed_ms, earliest_ms), tx.now_ms)


async def _find_or_add(tx: Transaction, device: str) -> Receipts:
    address = tx.address("synced", device)
    receipts = await tx.find(Receipts, address)
    if receipts is None:
        await _make_room(tx, address.key)
        await tx.put(address, receipts := Receipts())
    receipts.synced_ms = tx.now_ms
    return receipts


async def _make_room(tx: Transaction, key: str) -> None:
    stored = pairs(await tx.redis.call("HGETALL", key))
    others = {name: codec.decode_or_skip(Receipts, raw, key) for name, raw in stored}
    by_age = sorted(others, key=lambda name: (others[name] or Receipts()).synced_ms)
    for name in by_age[: 1 - limits.DEVICES_WITH_RECEIPTS]:
        await tx.queue("HDEL", key, name)
