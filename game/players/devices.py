"""The devices that share a player: whom a cookie stands for, joining, and signing out."""

import secrets
from contextlib import suppress

from msgspec.structs import replace

from game.model import limits
from game.model.access import Access, Credential
from game.model.errors import RefusalError, SignedOutError
from game.players import merging
from game.players.caller import Caller
from game.players.services import Services
from game.store import access, erasures, pubsub
from game.store.transaction import Transaction


async def identify(services: Services, cookie: Credential) -> Credential:
    """The cookie as it should be now, after any merges and a sign-out that it asked for."""
    credential = cookie
    while True:
        stored = await merging.settled_access(services, credential.player)
        if not stored.admits(credential):
            raise SignedOutError("signed_out")
        if stored.merged_into is None:
            break
        credential = stored.merged_into
    sign_outs = max(credential.sign_outs, stored.sign_outs)
    claim = None if credential.claim == stored.claim else credential.claim
    return replace(credential, sign_outs=sign_outs, claim=claim, lender=cookie.lender)


async def join(caller: Caller, other: Credential, *, merge: bool) -> Credential:
    """The cookie of a device that has shown its right to another player."""
    own = caller.credential or Credential(player=caller.player_id)
    if other.player == own.player:
        return own
    lender = own.lender
    if not merge:
        # Someone who is handed a borrowed device is not its owner either.
        lender = lender or replace(own, claim=None)
    elif not await erasures.was_erased(caller.services.redis, own.player):
        await caller.limiter.spend([limits.MERGES])
        await merging.merge(caller.services, own.player, other.player)
    return replace(other, lender=None if lender and lender.player == other.player else lender)


def with_claim(credential: Credential) -> Credential:
    return replace(credential, claim=secrets.token_hex(16))


async def sign_out_others(caller: Caller, own: Credential) -> Credential:
    async def keep(tx: Transaction) -> None:
        # The count lasts only as long as the player.
        (await caller.find_or_create_player(tx)).kept = True
        tx.charges += (limits.SIGN_OUTS,)

    def count(stored: Access) -> None:
        stored.require_open(own)
        stored.sign_outs, stored.claim = max(stored.sign_outs, own.sign_outs) + 1, own.claim

    await caller.transact(keep)
    redis = caller.services.redis
    sign_outs = (await access.update(redis, caller.player_id, count)).sign_outs
    with suppress(RefusalError):
        await pubsub.broadcast(redis, pubsub.AccessChanged(caller.player_id))
    return replace(own, sign_outs=sign_outs, claim=None)
