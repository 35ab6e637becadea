"""A player's rounds, with enough about each to tell it from the others."""

import asyncio
from typing import Final, Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import asdict

from game.engine.rules import Rules
from game.features.opponents.roster import BY_ID
from game.features.rounds import deadlines, entries, naming, store
from game.features.rounds.scorecard import Scorecard
from game.players import names
from game.players.caller import Caller

MOST_LISTED: Final = 50

Outcome: TypeAlias = Literal["won", "tied", "lost"]


class OwnRound(Struct):
    round: str
    rules: Rules
    holes: int
    strokes: list[int]
    expires_ms: int


class ListedRound(OwnRound):
    started_ms: int
    rematch_number: int
    match: bool
    others: list[names.Name]
    # Only once the result is final, and the player is in it with someone else.
    place: int | None
    # Of a match whose result is final, unless nobody won.
    outcome: Outcome | None


async def own_strokes(caller: Caller) -> list[OwnRound]:
    """For the player's progress and download, oldest first."""
    return [await _own_round(caller, card) for card in await _joined(caller)]


async def rounds_of(caller: Caller) -> list[ListedRound]:
    """Unfinished rounds first, and the newest first within each group."""
    player, cards = caller.player_id, await _joined(caller)
    cards.sort(key=lambda card: (card.is_finished(card.seats[player]), -card.terms.started_ms))
    del cards[MOST_LISTED:]

    async def listed(card: Scorecard) -> ListedRound:
        card = await deadlines.applied(caller.services, card)
        computers = [BY_ID[row.computer].name for row in card.computers if row.computer]
        shown = names.told_apart(await naming.load(caller.services, card, card.seats))
        result = card.result if card.result and len(card.contenders) > 1 else {}
        return ListedRound(
            **asdict(await _own_round(caller, card)),
            started_ms=card.terms.started_ms,
            rematch_number=card.terms.rematch_number,
            match=card.terms.is_match,
            others=[*(name for each, name in shown.items() if each != player), *computers],
            place=result.get(card.seats[player].seat),
            outcome=_outcome(result, card.seats[player].seat) if card.terms.is_match else None,
        )

    return await asyncio.gather(*map(listed, cards))


def _outcome(places: dict[int, int], own_seat: int) -> Outcome | None:
    winners = [seat for seat, place in places.items() if place == 1]
    if own_seat in winners:
        return "won" if len(winners) == 1 else "tied"
    return "lost" if winners else None


async def _joined(caller: Caller) -> list[Scorecard]:
    cards = await entries.scorecards(caller.services, caller.player_id)
    return [card for card in cards if caller.player_id in card.seats]


async def _own_round(caller: Caller, card: Scorecard) -> OwnRound:
    terms, strokes = card.terms, card.seats[caller.player_id].strokes
    expires_ms = await store.expires_ms(caller.services, card.code)
    return OwnRound(card.code, terms.rules, terms.holes, strokes, expires_ms)
