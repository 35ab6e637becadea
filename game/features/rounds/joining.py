"""Starting, finding and joining rounds. Each is safe to repeat."""

import asyncio
from collections.abc import Iterable

from game.engine.rules import Rules
from game.features.rounds import entries, model, store
from game.features.rounds.model import RoundEntry, Terms
from game.features.rounds.scorecard import Scorecard
from game.model import lifetimes
from game.model.errors import ExpiredError, NotAllowedError, NotFoundError
from game.players import ids
from game.players.caller import Caller
from game.players.services import Services
from game.store.transaction import Transaction


async def find(services: Services, code: str) -> Scorecard:
    if ids.is_id(code):
        if card := await store.load(services, code):
            return card
        if await store.once_existed(services, code):
            raise ExpiredError("round_expired", days=lifetimes.ROUND.days)
    raise NotFoundError("no_such_round")


async def find_joined(caller: Caller, code: str) -> Scorecard:
    card = await find(caller.services, code)
    if caller.player_id not in card.seats:
        raise NotAllowedError("left_round" if card.has_left(caller.player_id) else "join_first")
    return card


async def start(
    caller: Caller,
    command_id: str,
    rules: Rules,
    holes: int,
    expected_players: int = 0,
    *,
    invited: Iterable[str] = (),
    group: str | None = None,
) -> str:
    """The result waits for ``expected_players`` to have joined, and for each of ``invited``."""
    code = model.round_code("round", caller.player_id, command_id)
    terms = _new_terms(caller.services, rules, holes)
    terms.expected_players, terms.group = expected_players, group
    await _create_and_join(caller, Scorecard(code=code, terms=terms, invited=list(invited)))
    return code


async def rematch(caller: Caller, code: str) -> str:
    """Join the first of the rounds that follow this one that the player can still play.

    Everyone who asks gets the same new round, which waits for the players of the one before it.
    A player who cannot join that round gets one of their own.
    """
    services, player = caller.services, caller.player_id
    before = await find_joined(caller, code)
    code, is_shared = _code_after(before), True
    while await store.once_existed(services, code):
        following = await store.load(services, code)
        if following is None:
            code = model.round_code("rematch", code)
        elif following.refusal_to_join(player):
            code, is_shared = model.round_code("rematch", code, player), False
        elif is_over_for(following, player):
            before, code, is_shared = following, _code_after(following), True
        else:
            break
    terms = _new_terms(services, before.terms.rules, before.terms.holes)
    terms.rematch_number, terms.group = before.terms.rematch_number + 1, before.terms.group
    invited = [each for each, row in before.seats.items() if is_shared and not row.is_excused]
    await _create_and_join(caller, Scorecard(code=code, terms=terms, invited=invited))

    def link(card: Scorecard) -> None:
        card.rematch = code

    if is_shared:
        await store.change(services, before.code, link)
    return code


def is_over_for(card: Scorecard, player: str) -> bool:
    row = card.seats.get(player)
    return card.is_finished(row) if row else card.is_final


async def join(caller: Caller, code: str) -> None:
    services, player = caller.services, caller.player_id
    card = await find(services, code)
    if refusal := card.refusal_to_join(player):
        raise refusal
    # The player's own entry comes first, so that erasing the player finds every seat.
    await caller.transact(lambda tx: own_entry(caller, tx, card))
    if player not in card.seats:
        await store.change(services, code, lambda card: card.seat(player), renew=True)
        await caller.undo_if_erased(
            lambda: store.change(services, code, lambda card: card.unseat(player))
        )


async def own_entry(caller: Caller, tx: Transaction, card: Scorecard) -> RoundEntry:
    (await caller.find_or_create_player(tx)).kept = True
    address = entries.address(caller.player_id, card.code)
    entry = await tx.find(RoundEntry, address)
    if entry is None:
        await tx.put(address, entry := entries.new_entry(card, caller.player_id))
    return entry


def _code_after(card: Scorecard) -> str:
    return card.rematch or model.round_code("rematch", card.code)


def _new_terms(services: Services, rules: Rules, holes: int) -> Terms:
    seed = services.random.randbytes(32).hex()
    return Terms(rules=rules, holes=holes, seed=seed, started_ms=services.now_ms())


async def _create_and_join(caller: Caller, card: Scorecard) -> None:
    services = caller.services
    if not await store.once_existed(services, card.code):
        async with caller.limiter.charge(*model.NEW_ROUNDS):
            await caller.transact(caller.find_or_create_player)
            await store.create(services, card)
    card = await find(services, card.code)
    await asyncio.gather(*(entries.add_invitation(services, card, each) for each in card.invited))
    await join(caller, card.code)
