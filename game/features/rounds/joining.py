"""Starting, finding and joining rounds."""

from game.engine.rules import Rules
from game.features.rounds import entries, model
from game.features.rounds.model import RoundEntry, RoundTerms
from game.features.rounds.scorecard import Scorecard
from game.features.rounds.store import ScorecardStore
from game.model import lifetimes
from game.model.errors import ExpiredError, NotAllowedError, NotFoundError
from game.players import ids
from game.players.caller import Caller
from game.players.services import Services
from game.runtime.clock import in_ms
from game.store.transaction import Transaction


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
        raise NotAllowedError("left_round" if card.has_left(caller.player_id) else "join_first")
    return card


async def start(
    caller: Caller, command_id: str, rules: Rules, holes: int, expected_players: int = 0
) -> str:
    code = model.round_code("round", caller.player_id, command_id)
    await _create_and_join(caller, code, rules, holes, expected_players=expected_players)
    return code


async def rematch(caller: Caller, code: str) -> str:
    """Join the first of the rounds that follow this one that the player can still play.

    Everyone who asks gets the same new round, and the scorecard before it invites the others.
    """
    redis, player = caller.services.redis, caller.player_id
    card = await find_joined(caller, code)
    shared_code = next_code = _code_after(card)
    while following := await ScorecardStore(redis, next_code).load():
        if following.refusal_to_join(player):
            next_code = model.round_code("rematch", next_code, player)
        elif is_over_for(following, player):
            card = following
            shared_code = next_code = _code_after(card)
        else:
            break
    terms = card.terms
    await _create_and_join(caller, next_code, terms.rules, terms.holes, terms.rematch_number + 1)
    if next_code == shared_code:
        await ScorecardStore(redis, card.code).post_rematch(next_code)
    return next_code


def is_over_for(card: Scorecard, player: str) -> bool:
    row = card.seats.get(player)
    return card.is_finished(row) if row else card.is_final


async def join(caller: Caller, code: str) -> None:
    card = await find(caller.services, code)
    if refusal := card.refusal_to_join(caller.player_id):
        raise refusal
    # The player's own entry comes first, so that erasing the player finds every seat.
    await caller.transact(lambda tx: own_entry(caller, tx, card))
    store = ScorecardStore(caller.services.redis, code)
    if caller.player_id not in card.seats and not await store.seat(caller.player_id):
        await entries.drop(caller.services.redis, caller.player_id, code)
        # It has filled or closed meanwhile.
        refusal = (await find(caller.services, code)).refusal_to_join(caller.player_id)
        raise refusal or NotAllowedError("round_full", most=model.MOST_PLAYERS)


async def own_entry(caller: Caller, tx: Transaction, card: Scorecard) -> RoundEntry:
    (await caller.find_or_create_player(tx)).kept = True
    address = entries.address(caller.player_id, card.code)
    entry = await tx.find(RoundEntry, address)
    if entry is None:
        row, terms = card.seats.get(caller.player_id), card.terms
        entry = RoundEntry(
            round=card.code,
            rules=terms.rules,
            holes=terms.holes,
            expires_ms=terms.expires_ms,
            strokes=list(row.strokes) if row else [],
        )
        await tx.put(address, entry)
    return entry


def _code_after(card: Scorecard) -> str:
    return card.rematch or model.round_code("rematch", card.code)


async def _create_and_join(
    caller: Caller,
    code: str,
    rules: Rules,
    holes: int,
    rematch_number: int = 0,
    expected_players: int = 0,
) -> None:
    services, store = caller.services, ScorecardStore(caller.services.redis, code)
    if not await store.once_existed():
        terms = RoundTerms(
            rules=rules,
            holes=holes,
            seed=services.random.randbytes(32).hex(),
            expires_ms=services.now_ms() + in_ms(lifetimes.ROUND),
            rematch_number=rematch_number,
            expected_players=min(expected_players, model.MOST_PLAYERS),
        )
        async with caller.limiter.charge(*model.NEW_ROUNDS):
            await caller.transact(caller.find_or_create_player)
            await store.create(terms)
    await join(caller, code)
