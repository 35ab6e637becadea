"""Starting, finding and joining rounds. Each is safe to repeat."""

import asyncio
from collections.abc import Iterable

from game.engine.rules import Rules
from game.features.rounds import deadlines, entries, model, store
from game.features.rounds.model import RoundEntry, Terms
from game.features.rounds.scorecard import Scorecard
from game.model import lifetimes, spoken_codes
from game.model.errors import ExpiredError, NotAllowedError, NotFoundError
from game.play.handicaps import playing_handicap
from game.players import ids
from game.players.caller import Caller
from game.players.services import Services
from game.runtime.clock import in_ms
from game.store import players
from game.store.transaction import Transaction


async def resolve(caller: Caller, text: str) -> str:
    """The code that someone typed or sent. A short one could be guessed, so misses are limited."""
    if not model.is_spoken(text):
        return (await find(caller.services, text)).code
    services, code = caller.services, spoken_codes.normalised(text)
    if not spoken_codes.has_valid_check(code):
        raise NotFoundError("no_such_round")
    # Whatever their network has done, a player reaches the rounds on their own list.
    if not await entries.load(services, caller.player_id, code):
        await caller.limiter.spend([model.WRONG_CODES])
        if await store.once_existed(services, code):
            await caller.limiter.refund([model.WRONG_CODES])
    return (await find(services, code)).code


async def find(services: Services, code: str) -> Scorecard:
    if ids.is_id(code):
        if card := await store.load(services, code):
            return await deadlines.applied(services, card)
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
    opponents: Iterable[str] = (),
    handicaps: bool = False,
) -> str:
    """The result waits for ``expected_players`` to have joined, and for each of ``invited``."""
    origin = model.origin_tag("round", caller.player_id, command_id)
    code = await store.code_for(caller.services, origin)
    terms = await new_terms(caller.services, rules, holes)
    terms.expected_players, terms.group, terms.handicaps = expected_players, group, handicaps
    card = Scorecard.new(code, terms, opponents)
    card.invited = list(invited)
    await create_and_join(caller, card, origin)
    return code


async def rematch(caller: Caller, code: str) -> str:
    """Join the first of the rounds that follow this one that the player can still play.

    Everyone who asks gets the same new round, which waits for the players of the one before it.
    A player who cannot join that round gets one of their own.
    """
    services, player = caller.services, caller.player_id
    before = await find_joined(caller, code)
    origin, linked, is_shared = model.origin_tag("rematch", code), before.rematch, True
    while await store.once_existed(
        services, code := linked or await store.code_for(services, origin)
    ):
        following = await store.load(services, code)
        origin, linked = model.origin_tag("rematch", code), None
        if following is None:
            continue
        following = await deadlines.applied(services, following)
        if await refusal_to_join(caller, following):
            origin, is_shared = model.origin_tag("rematch", code, player), False
        elif is_over_for(following, player):
            before, linked, is_shared = following, following.rematch, True
        else:
            break
    card = await _rematch_of(services, before, code)
    card.invited = [each for each, row in before.seats.items() if is_shared and not row.is_excused]
    await create_and_join(caller, card, origin)

    def link(card: Scorecard) -> None:
        card.rematch = code

    if is_shared:
        await store.change(services, before.code, link)
    return code


def is_over_for(card: Scorecard, player: str) -> bool:
    row = card.seats.get(player)
    return card.is_finished(row) if row else card.is_final


async def refusal_to_join(caller: Caller, card: Scorecard) -> NotAllowedError | None:
    """A bar on rejoining holds for whoever the barred player was merged into."""
    stored = await players.load(caller.services.redis, caller.player_id) if card.barred else None
    return card.refusal_to_join(caller.player_id, *(stored.merged_ids if stored else ()))


async def join(caller: Caller, code: str) -> None:
    services, player = caller.services, caller.player_id
    card = await find(services, code)
    if refusal := await refusal_to_join(caller, card):
        raise refusal
    # The player's own entry comes first, so that erasing the player finds every seat.
    await caller.transact(lambda tx: own_entry(caller, tx, card))
    if player not in card.seats:
        terms, handicap = card.terms, None
        if terms.handicaps or terms.is_match:
            handicap = await playing_handicap(caller, terms.rules)
        uptime_ms = await services.uptime.now_ms()
        await store.change(
            services, code, lambda card: card.seat(player, handicap, uptime_ms), renew=True
        )
        await caller.undo_if_erased(
            lambda: store.change(services, code, lambda card: card.withdraw(player))
        )


async def own_entry(caller: Caller, tx: Transaction, card: Scorecard) -> RoundEntry:
    (await caller.find_or_create_player(tx)).kept = True
    address = entries.address(caller.player_id, card.code)
    entry = await tx.find(RoundEntry, address)
    if entry is None:
        await tx.put(address, entry := entries.new_entry(card, caller.player_id))
    return entry


async def new_terms(
    services: Services, rules: Rules, holes: int, *, is_match: bool = False
) -> Terms:
    seed = services.random.randbytes(32).hex()
    terms = Terms(rules=rules, holes=holes, seed=seed, started_ms=services.now_ms())
    if is_match:
        terms.is_match = True
        terms.stand_in_due_ms = await services.uptime.now_ms() + in_ms(model.TIME_TO_JOIN)
    return terms


async def create_and_join(caller: Caller, card: Scorecard, origin: str) -> None:
    services = caller.services
    if not await store.once_existed(services, card.code):
        async with caller.limiter.charge(*model.NEW_ROUNDS):
            await caller.transact(caller.find_or_create_player)
            await store.create(services, card, origin)
    card = await find(services, card.code)
    await asyncio.gather(*(entries.add_invitation(services, card, each) for each in card.invited))
    await join(caller, card.code)


async def _rematch_of(services: Services, before: Scorecard, code: str) -> Scorecard:
    old = before.terms
    terms = await new_terms(services, old.rules, old.holes, is_match=old.is_match)
    terms.rematch_number, terms.group = old.rematch_number + 1, old.group
    terms.handicaps = old.handicaps
    return Scorecard.new(code, terms, (row.computer for row in before.computers if row.computer))
