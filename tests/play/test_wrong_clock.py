"""A system clock that is wrong for a while. Once it is right again, so is everything else."""

import time
from datetime import timedelta

import pytest
from django.http import HttpResponse

from game.model import limits
from game.model.access import Credential
from game.model.errors import NotFoundError
from game.players import account, transfers
from game.web import cookie
from tests.known import known_game
from tests.support.in_process import deal, move, new_caller, stored_player


@pytest.mark.parametrize("days", [31, 12 * 365, -61 * 365])
@pytest.mark.parametrize("wins_meanwhile", [False, True])
async def test_a_jump_is_no_part_of_a_best_time(caller, clock, days, wins_meanwhile):
    first, second, third, *rest = known_game()["moves"]
    game = await move(caller, await deal(caller), first)
    clock.advance(timedelta(days=days))
    game = await move(caller, game, second)
    clock.advance(timedelta(seconds=7))
    game = await move(caller, game, third)
    clock.advance(timedelta(days=0 if wins_meanwhile else -days))
    game = await move(caller, game, rest[0])
    clock.advance(timedelta(seconds=5))

    await move(caller, game, *rest[1:])

    assert (await stored_player(caller)).record.stats["classic"].best_time_ms == 12_000


def test_a_cookie_signed_in_1970_is_still_good(monkeypatch):
    response = HttpResponse()
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda: 60)
        cookie.remember({}, response, Credential(player="abc"))

    assert cookie.credential_in({name: each.value for name, each in response.cookies.items()})


async def test_a_transfer_link_made_while_the_clock_was_ahead_does_not_last(
    services, caller, clock
):
    clock.advance(timedelta(days=31))
    code = await transfers.offer(caller)
    clock.advance(timedelta(days=-31))

    with pytest.raises(NotFoundError):
        await transfers.redeem(new_caller(services), code)


async def test_a_limit_reached_while_the_clock_was_ahead_does_not_last(services):
    services.rate_limits = True
    caller = new_caller(services)
    await caller.limiter.spend([limits.RENAMES], limits.RENAMES.allowance)
    for key in await services.redis.call("KEYS", "golf:limit:renames:*"):
        await services.redis.call("EXPIRE", key, 31 * 86_400)

    assert await account.rename(caller, "Zoë") == "Zoë"
