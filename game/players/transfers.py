"""Transfer links, which hand a player to one more device."""

import secrets
from contextlib import suppress

from game.model import limits
from game.model.access import Credential
from game.model.errors import NotFoundError, SignedOutError
from game.players import devices, ids
from game.players.caller import Caller
from game.store import erasures, transfers


async def offer(caller: Caller) -> str:
    services, code = caller.services, secrets.token_hex(16)
    sign_outs = caller.credential.sign_outs if caller.credential else 0
    async with caller.limiter.charge(limits.TRANSFER_LINKS):
        await caller.transact(caller.find_or_create_player)
        await transfers.offer(services.redis, code, caller.player_id, sign_outs, services.now_ms())
    return code


async def redeem(caller: Caller, code: str) -> Credential:
    # Never refunded: this limit is on guessing.
    await caller.limiter.spend([limits.TRANSFER_ATTEMPTS])
    services, taker = caller.services, ids.owner_tag(caller.player_id)
    transfer = await transfers.take(services.redis, code, taker, services.now_ms())
    # A link is worth no more than the cookie that made it.
    with suppress(SignedOutError):
        if transfer:
            offered = Credential(player=transfer.player, sign_outs=transfer.sign_outs)
            credential = await devices.identify(services, offered)
            if await erasures.was_erased(services.redis, credential.player):
                raise NotFoundError("transfer_erased")
            # After a lost reply, the caller's cookie may lead to the link's player already.
            if transfer.taken_by == taker or credential.player == caller.player_id:
                return credential
    raise NotFoundError("transfer_expired")
