"""Starting, finding and joining rounds."""

import secrets
from typing import Final

from game import clock, limits
from game.engine.rules import Rules
from game.players import ids
from game.players.visitor import Visitor
from game.refusals import ExpiredError, NotAllowedError, NotFoundError
from game.store import lifetimes, players, scorecards
from game.store.formats import FORMAT, RoundEntry, RoundTerms
from game.store.ledger import Edit
from game.store.scorecards import Scorecard, Seating

LENGTHS: Final = (1, 3, 9, 18)
MOST_PLAYERS: Final = 16
FULL: Final = f"This round is full: it has its {MOST_PLAYERS} players."


async def find(code: str) -> Scorecard:
    if ids.is_id(code):
        if card := await scorecards.load(code):
            return card
        if await scorecards.once_existed(code):
            raise ExpiredError(
                f"This round has expired: a round lasts {lifetimes.ROUND.days} days."
            )
    raise NotFoundError("There is no such round. Check that you have the whole link.")


async def find_joined(visitor: Visitor, code: str) -> Scorecard:
    card = await find(code)
    if visitor.player_id not in card.seats:
        raise NotAllowedError("Join this round first.")
    return card


async def start(visitor: Visitor, command_id: str, rules: Rules, holes: int) -> str:
    code = ids.round_code("round", visitor.player_id, command_id)
    await _create(visitor, code, rules, holes)
    await join(visitor, code)
    return code


async def rematch(visitor: Visitor, code: str) -> str:
    """Everyone who asks gets the same new round, and the old scorecard invites the others."""
    card = await find_joined(visitor, code)
    next_code = card.rematch or ids.round_code("rematch", code)
    await _create(visitor, next_code, card.terms.rules, card.terms.holes)
    await join(visitor, next_code)
    await scorecards.post_rematch(code, next_code)
    return next_code


async def join(visitor: Visitor, code: str) -> None:
    card = await find(code)
    is_new = visitor.player_id not in card.seats
    if is_new and len(card.seats) >= MOST_PLAYERS:
        raise NotAllowedError(FULL)
    # The player's own entry comes first, so that erasing the player finds every seat.
    await visitor.transact(lambda edit: own_entry(visitor, edit, card))
    if is_new and await scorecards.seat(code, visitor.player_id, MOST_PLAYERS) is Seating.FULL:
        await players.drop_round(visitor.player_id, code)
        raise NotAllowedError(FULL)


async def own_entry(visitor: Visitor, edit: Edit, card: Scorecard) -> RoundEntry:
    (await visitor.admit(edit)).kept = True
    entry = await edit.round(card.code)
    if entry is None:
        seat, terms = card.seats.get(visitor.player_id), card.terms
        entry = RoundEntry(
            format=FORMAT,
            round=card.code,
            rules=terms.rules,
            holes=terms.holes,
            expires_ms=terms.expires_ms,
            strokes=list(seat.strokes) if seat else [],
        )
        await edit.add(entry)
    return entry


async def _create(visitor: Visitor, code: str, rules: Rules, holes: int) -> None:
    if await scorecards.once_existed(code):
        return
    await limits.ROUNDS.spend(visitor.player_id)
    await limits.NETWORK_ROUNDS.spend(visitor.network)
    terms = RoundTerms(
        format=FORMAT,
        rules=rules,
        holes=holes,
        seed=secrets.token_hex(32),
        expires_ms=clock.now_ms() + clock.in_ms(lifetimes.ROUND),
    )
    await scorecards.create(code, terms)
