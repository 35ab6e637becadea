"""Starting, finding and joining rounds."""

from game.engine.rules import Rules
from game.features.rounds import entries, model
from game.features.rounds.model import MOST_PLAYERS, RoundEntry, RoundTerms
from game.features.rounds.store import Scorecard, ScorecardStore, Seating
from game.model import lifetimes
from game.model.errors import ExpiredError, NotAllowedError, NotFoundError
from game.players import ids
from game.players.caller import Caller
from game.players.services import Services
from game.runtime.clock import in_ms
from game.store.transaction import Transaction


def full() -> NotAllowedError:
    return NotAllowedError("round_full", most=MOST_PLAYERS)


async def find(services: Services, code: str) -> Scorecard:
    if ids.is_id(code):
        store = ScorecardStore(services.redis, code)
        if (card := await store.load()) and services.now_ms() < card.terms.expires_ms:
            return card
        if await store.once_existed():
            raise ExpiredError("round_expired", days=lifetimes.ROUND.days)
    raise NotFoundError("no_such_round")


async def find_joined(caller: Caller, code: str) -> Scorecard:
    card = await find(caller.services, code)
    if caller.player_id not in card.seats:
        raise NotAllowedError("join_first")
    return card


async def start(caller: Caller, command_id: str, rules: Rules, holes: int) -> str:
    code = model.round_code("round", caller.player_id, command_id)
    await _create_and_join(caller, code, rules, holes)
    return code


async def rematch(caller: Caller, code: str) -> str:
    """Everyone who asks gets the same new round, and the old scorecard invites the others."""
    card = await find_joined(caller, code)
    next_code = card.rematch or model.round_code("rematch", code)
    await _create_and_join(caller, next_code, card.terms.rules, card.terms.holes)
    await ScorecardStore(caller.services.redis, code).post_rematch(next_code)
    return next_code


async def join(caller: Caller, code: str) -> None:
    card = await find(caller.services, code)
    is_new = caller.player_id not in card.seats
    if is_new and len(card.seats) >= MOST_PLAYERS:
        raise full()
    # The player's own entry comes first, so that erasing the player finds every seat.
    await caller.transact(lambda tx: own_entry(caller, tx, card))
    store = ScorecardStore(caller.services.redis, code)
    if is_new and await store.seat(caller.player_id, MOST_PLAYERS) is Seating.FULL:
        await entries.drop(caller, code)
        raise full()


async def own_entry(caller: Caller, tx: Transaction, card: Scorecard) -> RoundEntry:
    (await caller.find_or_create_player(tx)).kept = True
    address = entries.address(caller.player_id, card.code)
    entry = await tx.find(RoundEntry, address)
    if entry is None:
        seat, terms = card.seats.get(caller.player_id), card.terms
        entry = RoundEntry(
            round=card.code,
            rules=terms.rules,
            holes=terms.holes,
            expires_ms=terms.expires_ms,
            strokes=list(seat.strokes) if seat else [],
        )
        await tx.put(address, entry)
    return entry


async def _create_and_join(caller: Caller, code: str, rules: Rules, holes: int) -> None:
    services, store = caller.services, ScorecardStore(caller.services.redis, code)
    if await store.once_existed():
        await join(caller, code)
        return
    terms = RoundTerms(
        rules=rules,
        holes=holes,
        seed=services.random.randbytes(32).hex(),
        expires_ms=services.now_ms() + in_ms(lifetimes.ROUND),
    )
    async with caller.limiter.charge(*model.NEW_ROUNDS):
        await caller.transact(caller.find_or_create_player)
        await store.create(terms)
    await join(caller, code)
