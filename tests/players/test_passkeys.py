"""Passkeys, with an authenticator in software. tests/browser/pages/test_keep.py uses Chromium's."""

import pytest
from webauthn.helpers import base64url_to_bytes

from game.model import limits
from game.model.errors import BadMessageError, NotAllowedError, NotFoundError
from game.players import erasing, logins, merging, passkeys
from game.store import keys
from tests.support.authenticator import ORIGIN, Authenticator
from tests.support.in_process import new_caller


async def add(caller, authenticator=None):
    authenticator = authenticator or Authenticator()
    options = await passkeys.registration_options(caller, ORIGIN, "Ada")
    await passkeys.register(caller, ORIGIN, authenticator.create(options))
    return authenticator


async def opens(services, authenticator, origin=ORIGIN):
    device = new_caller(services)
    answer = authenticator.get(await passkeys.authentication_options(device, ORIGIN), origin)
    return (await passkeys.redeem(device, ORIGIN, answer)).player


async def test_a_passkey_is_discoverable_and_its_handle_hides_the_player(services, caller):
    first = await add(caller)

    options = await passkeys.registration_options(caller, ORIGIN, "Ada")

    assert options["authenticatorSelection"]["residentKey"] == "required"
    assert caller.player_id.encode() not in base64url_to_bytes(options["user"]["id"])
    assert [base64url_to_bytes(each["id"]) for each in options["excludeCredentials"]] == [first.id]
    assert await opens(services, first) == caller.player_id


async def test_a_challenge_is_short_lived_and_good_once_in_one_browser(services, caller):
    authenticator, device, other = await add(caller), new_caller(services), new_caller(services)
    answer = authenticator.get(await passkeys.authentication_options(device, ORIGIN))
    await passkeys.authentication_options(other, ORIGIN)
    assert (
        0 < await services.redis.call("PTTL", keys.passkey_challenge(device.player_id)) <= 300_000
    )

    with pytest.raises(BadMessageError, match="passkey_invalid"):
        await passkeys.redeem(other, ORIGIN, answer)
    await passkeys.redeem(device, ORIGIN, answer)
    with pytest.raises(BadMessageError, match="passkey_late"):
        await passkeys.redeem(device, ORIGIN, answer)


async def test_the_id_of_a_passkey_neither_opens_nor_displaces_it(services, caller):
    genuine = await add(caller)

    for attempt in (
        opens(services, Authenticator(genuine.id)),
        opens(services, genuine, "https://elsewhere.example"),
        add(new_caller(services), Authenticator(genuine.id)),
    ):
        with pytest.raises(BadMessageError, match="passkey_invalid"):
            await attempt
    assert await opens(services, genuine) == caller.player_id


@pytest.mark.parametrize(
    "answer", [{}, {"id": "é", "rawId": "é", "type": "public-key", "response": {"signature": 1}}]
)
@pytest.mark.parametrize("use", [passkeys.register, passkeys.redeem])
async def test_a_malformed_answer_is_refused(caller, use, answer):
    await passkeys.authentication_options(caller, ORIGIN)

    with pytest.raises(BadMessageError, match="passkey_invalid"):
        await use(caller, ORIGIN, answer)


async def test_a_passkey_follows_a_merge_and_ends_with_a_removal_or_an_erase(services, caller):
    survivor, merged = new_caller(services), await add(caller)
    await merging.merge(services, caller.player_id, survivor.player_id)
    assert await opens(services, merged) == survivor.player_id

    await logins.remove(survivor, "passkey")
    later = await add(survivor)
    with pytest.raises(NotFoundError):
        await opens(services, merged)
    await erasing.erase(survivor)
    with pytest.raises(NotFoundError):
        await opens(services, later)


async def test_too_many_are_refused_before_the_keychain_is_asked(caller):
    for _ in range(limits.PASSKEYS_A_PLAYER):
        await add(caller)

    with pytest.raises(NotAllowedError, match="too_many_passkeys"):
        await passkeys.registration_options(caller, ORIGIN, "Ada")
