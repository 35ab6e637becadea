"""Passkeys: discoverable WebAuthn credentials, each of which opens one player."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Final
from urllib.parse import urlsplit

import webauthn
from webauthn.helpers import options_to_json_dict, parse_authentication_credential_json
from webauthn.helpers.structs import (
    AuthenticatorSelectionCriteria,
    PublicKeyCredentialDescriptor,
    ResidentKeyRequirement,
)

from game.engine.messages import Message
from game.model import limits
from game.model.access import Credential
from game.model.errors import BadMessageError, NotAllowedError, NotFoundError
from game.players import ids, logins
from game.players.caller import Caller
from game.store import logins as links
from game.store import players
from game.store.logins import LoginLink

_CHALLENGE_MS: Final = 5 * 60_000
_CHALLENGES: Final = limits.Limit(
    "passkeys", "network", 300, limits.HOUR, Message("many_passkey_attempts")
)


async def registration_options(caller: Caller, origin: str, label: str) -> dict[str, Any]:
    """``label`` is what the keychain calls the passkey."""
    redis = caller.services.redis
    player = await players.load(redis, caller.player_id)
    own = [await links.load(redis, digest) for digest in (player.logins if player else ())]
    known = [link.credential_id for link in own if link and link.credential_id]
    # Said now, before the keychain stores a passkey that the site would refuse.
    if len(known) >= limits.PASSKEYS_A_PLAYER:
        raise NotAllowedError("too_many_passkeys", most=limits.PASSKEYS_A_PLAYER)
    options = webauthn.generate_registration_options(
        rp_id=_host_of(origin),
        rp_name="Golf Solitaire",
        user_name=label,
        user_id=ids.game_id(caller.player_id, "passkey user").encode(),
        challenge=await _new_challenge(caller),
        timeout=_CHALLENGE_MS,
        authenticator_selection=AuthenticatorSelectionCriteria(
            resident_key=ResidentKeyRequirement.REQUIRED
        ),
        exclude_credentials=[PublicKeyCredentialDescriptor(id=each) for each in known],
    )
    return options_to_json_dict(options)


async def register(caller: Caller, origin: str, answer: dict[str, Any]) -> None:
    challenge = await _take_challenge(caller)
    with _refusing_bad_answers():
        made = webauthn.verify_registration_response(
            credential=answer,
            expected_challenge=challenge,
            expected_rp_id=_host_of(origin),
            expected_origin=origin,
        )
    digest = _digest_of(made.credential_id)
    # The browser chooses the id, so it could name another player's passkey.
    if await links.load(caller.services.redis, digest):
        raise BadMessageError("passkey_invalid")
    link = LoginLink(
        player=caller.player_id,
        credential_id=made.credential_id,
        public_key=made.credential_public_key,
    )
    await logins.add(caller, digest, "passkey", link)


async def authentication_options(caller: Caller, origin: str) -> dict[str, Any]:
    options = webauthn.generate_authentication_options(
        rp_id=_host_of(origin), challenge=await _new_challenge(caller), timeout=_CHALLENGE_MS
    )
    return options_to_json_dict(options)


async def redeem(caller: Caller, origin: str, answer: dict[str, Any]) -> Credential:
    challenge = await _take_challenge(caller)
    with _refusing_bad_answers():
        assertion = parse_authentication_credential_json(answer)
    digest = _digest_of(assertion.raw_id)
    link = await links.load(caller.services.redis, digest)
    if link is None or link.public_key is None:
        raise NotFoundError("no_such_passkey")
    with _refusing_bad_answers():
        webauthn.verify_authentication_response(
            credential=assertion,
            expected_challenge=challenge,
            expected_rp_id=_host_of(origin),
            expected_origin=origin,
            credential_public_key=link.public_key,
            # A passkey that a keychain copies between devices keeps no count.
            credential_current_sign_count=0,
        )
    if credential := await logins.credential_for(caller, digest):
        return credential
    raise NotFoundError("no_such_passkey")


def _host_of(origin: str) -> str:
    return urlsplit(origin).hostname or ""


def _digest_of(credential_id: bytes) -> str:
    return logins.digest_of(b"passkey " + credential_id)


async def _new_challenge(caller: Caller) -> bytes:
    await caller.limiter.spend([_CHALLENGES])
    challenge = secrets.token_bytes(32)
    await links.save_challenge(caller.services.redis, caller.player_id, challenge, _CHALLENGE_MS)
    return challenge


async def _take_challenge(caller: Caller) -> bytes:
    if challenge := await links.take_challenge(caller.services.redis, caller.player_id):
        return challenge
    raise BadMessageError("passkey_late")


@contextmanager
def _refusing_bad_answers() -> Iterator[None]:
    try:
        yield
    # The library lets through whatever its parsers of base64, CBOR and certificates raise.
    except Exception as error:
        raise BadMessageError("passkey_invalid") from error
