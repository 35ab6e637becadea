"""A player's rounds, with enough about each to tell it from the others."""

import asyncio
from typing import Final

from msgspec import Struct

from game.engine.rules import Rules
from game.features.rounds import entries
from game.features.rounds.store import ScorecardStore
from game.players import names
from game.players.caller import Caller

MOST_LISTED: Final = 50


class ListedRound(Struct):
    round: str
    rules: Rules
    holes: int
    strokes: list[int]
    started_ms: int
    expires_ms: int
    rematch_number: int
    others: list[names.Name]
    # Only once the result is final, and the player is in it with someone else.
    place: int | None


async def rounds_of(caller: Caller) -> list[ListedRound]:
    """Unfinished rounds first, and the newest first within each group."""
    redis, player = caller.services.redis, caller.player_id
    own = await entries.load_all(caller)
    own.sort(key=lambda entry: (len(entry.strokes) == entry.holes, -entry.expires_ms))
    loads = (ScorecardStore(redis, entry.round).load() for entry in own[:MOST_LISTED])
    cards = [card for card in await asyncio.gather(*loads) if card and player in card.seats]
    name_of = await names.load(redis, {each for card in cards for each in card.seats})
    listed = []
    for card in cards:
        row, terms = card.seats[player], card.terms
        shown = names.told_apart({each: name_of[each] for each in card.seats})
        is_placed = card.is_final and not row.late and len(card.rows) > 1
        listed.append(
            ListedRound(
                round=card.code,
                rules=terms.rules,
                holes=terms.holes,
                strokes=row.strokes,
                started_ms=terms.started_ms,
                expires_ms=terms.expires_ms,
                rematch_number=terms.rematch_number,
                others=[name for each, name in shown.items() if each != player],
                place=card.place(row) if is_placed else None,
            )
        )
    return listed
