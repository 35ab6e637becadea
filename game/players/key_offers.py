"""When to suggest a recovery key: on the third day of play, and once more a month later."""

from typing import Final

from game.model.days import DAY_MS
from game.model.player import KeyOffers
from game.players.caller import Caller
from game.store.transaction import Transaction

_DAYS_BEFORE_FIRST: Final = 3
_MS_BEFORE_SECOND: Final = 30 * DAY_MS


async def note_day_of_play(caller: Caller) -> bool:
    """Whether to make an offer now. It then counts as made, for all the player's devices."""

    async def change(tx: Transaction) -> bool:
        player = await tx.find_player()
        if player is None or player.logins:
            return False
        offers = player.key_offers = player.key_offers or KeyOffers()
        if offers.made == 0 and tx.now_ms // DAY_MS != offers.last_played_ms // DAY_MS:
            offers.days_played, offers.last_played_ms = offers.days_played + 1, tx.now_ms
        is_first = offers.made == 0 and offers.days_played >= _DAYS_BEFORE_FIRST
        is_second = offers.made == 1 and tx.now_ms - offers.last_made_ms >= _MS_BEFORE_SECOND
        if is_first or is_second:
            offers.made, offers.last_made_ms = offers.made + 1, tx.now_ms
        return is_first or is_second

    return await caller.transact(change)
