"""Recovery keys and passkeys: the ways back to a player that need no cookie."""

import hashlib
import secrets
from typing import Final

from game.model import lifetimes, limits, spoken_codes
from game.model.access import Credential
from game.model.errors import BadMessageError, NotAllowedError, NotFoundError
from game.model.player import Login, LoginKind
from game.players import merging
from game.players.caller import Caller
from game.store import access, logins, players
from game.store.logins import LoginLink
from game.store.transaction import Transaction

# 19 random characters are 85 bits, and the last is the check.
KEY_LENGTH: Final = 20
_LONGEST_TYPED_KEY: Final = 200


def digest_of(secret: bytes) -> str:
    """Unsalted and fast, which is safe for 85 random bits, and needs no secret key."""
    return hashlib.sha256(secret).hexdigest()


async def new_key(caller: Caller) -> str:
    """As it is printed. Any earlier key stops working."""
    key = spoken_codes.new(KEY_LENGTH, secrets.SystemRandom())
    await add(caller, digest_of(key.encode()), "key", LoginLink(player=caller.player_id))
    return spoken_codes.grouped(key)


async def redeem_key(caller: Caller, text: str) -> Credential:
    key = spoken_codes.normalised(text[:_LONGEST_TYPED_KEY])
    if len(key) != KEY_LENGTH or len(text) > _LONGEST_TYPED_KEY:
        raise BadMessageError("key_length", length=KEY_LENGTH)
    if not spoken_codes.has_valid_check(key):
        raise BadMessageError("key_slip")
    await caller.limiter.spend([limits.WRONG_KEYS])
    credential = await credential_for(caller, digest_of(key.encode()))
    if credential is None:
        raise NotFoundError("no_such_key")
    await caller.limiter.refund([limits.WRONG_KEYS])
    return credential


async def credential_for(caller: Caller, digest: str) -> Credential | None:
    """For whoever has proved that they hold this key or passkey."""
    services = caller.services
    if (link := await logins.load(services.redis, digest)) is None:
        return None
    player_id = await merging.survivor_of(services, link.player)
    player = await players.load(services.redis, player_id)
    stored = await access.load(services.redis, player_id)
    if player is None or digest not in player.logins or stored.is_erased:
        return None
    return Credential(player=player_id, sign_outs=stored.sign_outs)


async def add(caller: Caller, digest: str, kind: LoginKind, link: LoginLink) -> None:
    services = caller.services

    async def change(tx: Transaction) -> list[str]:
        player = await caller.find_or_create_player(tx)
        same_kind = [each for each, login in player.logins.items() if login.kind == kind]
        if kind == "passkey" and len(same_kind) >= limits.PASSKEYS_A_PLAYER:
            raise NotAllowedError("too_many_passkeys", most=limits.PASSKEYS_A_PLAYER)
        ended = [each for each in same_kind if kind == "key" and each != digest]
        player.logins = {each: login for each, login in player.logins.items() if each not in ended}
        player.logins[digest], player.kept = Login(kind, tx.now_ms), True
        return ended

    async with caller.limiter.charge(limits.NEW_LOGINS):
        # The link comes first: a key that the player lists must never lack one.
        await logins.save(
            services.redis, digest, link, await services.uptime.due_ms(lifetimes.LOGIN)
        )
        try:
            ended = await caller.transact(change)
        except NotAllowedError:
            await logins.delete(services.redis, digest)
            raise
    await logins.delete(services.redis, *ended)
    # The longer lifetime must reach the history and the calendar even if no visit follows.
    await caller.visit()


async def remove(caller: Caller, kind: LoginKind) -> None:
    """End all the player's keys, or all their passkeys."""

    async def change(tx: Transaction) -> list[str]:
        player = await caller.find_or_create_player(tx)
        ended = [each for each, login in player.logins.items() if login.kind == kind]
        player.logins = {each: login for each, login in player.logins.items() if each not in ended}
        return ended

    await logins.delete(caller.services.redis, *await caller.transact(change))
