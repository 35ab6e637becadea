"""Each player's own list of the rounds that may name them, which is how an erase finds those."""

import asyncio
from contextlib import suppress
from typing import Final

from game.features.rounds import store
from game.features.rounds.model import RoundEntry
from game.features.rounds.scorecard import Scorecard
from game.model import lifetimes
from game.model.access import Access
from game.model.errors import ErasedError, UnreadableError
from game.players import merging
from game.players.services import Services
from game.store import codec, erasures, expiry, keys, players
from game.store.commit import Address, compare_and_set

PART: Final = "rounds"

# Loaded in batches, a long list holds up nobody's move.
_BATCH: Final = 50


def address(player_id: str, code: str) -> Address:
    return Address(keys.of_player(player_id, PART), code)


def new_entry(card: Scorecard, player_id: str) -> RoundEntry:
    row, terms = card.seats.get(player_id), card.terms
    strokes = list(row.strokes) if row else []
    return RoundEntry(round=card.code, rules=terms.rules, holes=terms.holes, strokes=strokes)


async def load(services: Services, player_id: str, code: str) -> RoundEntry | None:
    return await players.entry(services.redis, RoundEntry, *address(player_id, code))


async def codes(services: Services, player_id: str) -> list[str]:
    stored = await services.redis.call("HKEYS", keys.of_player(player_id, PART))
    return [code.decode() for code in stored]


async def scorecards(services: Services, player_id: str) -> list[Scorecard]:
    """Oldest first. Rounds that have expired, or that the player has left, are dropped here."""
    listed, cards = await codes(services, player_id), []

    async def load_or_drop(code: str) -> None:
        with suppress(UnreadableError):
            card = await store.load(services, code)
            if card and not card.has_left(player_id):
                cards.append(card)
            else:
                await services.redis.call("HDEL", *address(player_id, code))

    for first in range(0, len(listed), _BATCH):
        await asyncio.gather(*map(load_or_drop, listed[first : first + _BATCH]))
    return sorted(cards, key=lambda card: card.terms.started_ms)


async def add_invitation(services: Services, card: Scorecard, player_id: str) -> None:
    """Not a transaction of the player's, which would renew them as if they had visited."""
    own = address(player_id, card.code)
    writes = [
        ("HSET", *own, codec.encode(new_entry(card, player_id))),
        expiry.schedule(await services.uptime.due_ms(lifetimes.PLAYER), own.key),
    ]
    access = Address(keys.access(player_id))
    raw = await services.redis.call("GET", access.key) or b""
    with suppress(ErasedError):
        (codec.decode(Access, raw, access.key) or Access()).require_open(None)
        await compare_and_set(services.redis, {own: b"", access: raw}, writes)
    await _follow_invited(services, card.code, player_id)


async def _follow_invited(services: Services, code: str, player_id: str) -> None:
    """The player's erase or merge may have gone through their list already."""
    own = address(player_id, code)
    if await erasures.was_erased(services.redis, player_id):
        await store.change(services, code, lambda card: card.unseat(player_id))
        await services.redis.call("HDEL", *own)
        await services.redis.call(*expiry.cancel(own.key))
    elif (survivor := await merging.survivor_of(services, player_id)) != player_id:
        await store.change(services, code, lambda card: card.pass_invitation(player_id, survivor))
        if card := await store.load(services, code):
            await add_invitation(services, card, survivor)
