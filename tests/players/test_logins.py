"""Recovery keys."""

import itertools
import math

import pytest

from game.model import limits, spoken_codes
from game.model.errors import BadMessageError, NotFoundError, RateLimitedError
from game.players import logins
from game.store import keys
from game.store.logins import LoginLink
from tests.support.in_process import days_kept, new_caller

KEY = spoken_codes.with_check("0125689ACEFHJKMPRTW")


async def opens(services, text):
    return (await logins.redeem_key(new_caller(services), text)).player


def test_a_key_has_at_least_80_random_bits():
    assert (logins.KEY_LENGTH - 1) * math.log2(len(spoken_codes.ALPHABET)) >= 80


@pytest.mark.parametrize(
    "typed",
    [
        KEY.lower(),
        f" {spoken_codes.grouped(KEY).replace('-', ' – ')}.\n",
        KEY.translate(str.maketrans("012568M", "olZsGBn")),
        KEY.translate(str.maketrans("01", "OI")),
        "".join(chr(ord(each) + 0xFEE0) for each in KEY),
    ],
)
async def test_a_key_is_read_as_people_type_it(services, caller, typed):
    await logins.add(
        caller, logins.digest_of(KEY.encode()), "key", LoginLink(player=caller.player_id)
    )

    assert await opens(services, typed) == caller.player_id


def test_the_check_catches_every_wrong_character_and_every_swap():
    wrong = {KEY[:at] + new + KEY[at + 1 :] for at in range(20) for new in spoken_codes.ALPHABET}
    for first, second in itertools.combinations(range(20), 2):
        swapped = list(KEY)
        swapped[first], swapped[second] = KEY[second], KEY[first]
        wrong.add("".join(swapped))

    assert list(filter(spoken_codes.has_valid_check, wrong)) == [KEY]


@pytest.mark.parametrize(
    ("typed", "cause"), [(KEY[1:], "key_length"), ("", "key_length"), ("U" + KEY[1:], "key_slip")]
)
async def test_a_slip_is_told_from_a_wrong_key(services, typed, cause):
    with pytest.raises(BadMessageError, match=cause):
        await opens(services, typed)


async def test_a_new_key_ends_the_old_one_and_keeps_the_player_five_years(services, caller):
    old, new = await logins.new_key(caller), await logins.new_key(caller)

    assert await opens(services, new) == caller.player_id
    with pytest.raises(NotFoundError):
        await opens(services, old)
    assert await days_kept(services, keys.of_player(caller.player_id, "calendar")) > 5 * 365


async def test_only_wrong_keys_count_against_an_address(services, caller):
    key, wrong = await logins.new_key(caller), spoken_codes.with_check("7" * 19)
    services.rate_limits = True
    guesser = new_caller(services)
    guesser.limiter.network = guesser.player_id
    await guesser.limiter.spend([limits.WRONG_KEYS], limits.WRONG_KEYS.allowance - 1)

    for _ in range(2):
        await logins.redeem_key(guesser, key)
    with pytest.raises(NotFoundError):
        await logins.redeem_key(guesser, wrong)
    with pytest.raises(RateLimitedError):
        await logins.redeem_key(guesser, key)
