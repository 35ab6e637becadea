"""The rate limits' counters, which all processes share."""

import math
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Final

from django.utils.crypto import salted_hmac

from game.model.errors import RateLimitedError, RefusalError
from game.model.limits import Limit
from game.runtime.clock import in_ms
from game.store import keys
from game.store.client import RedisClient, Script

# A refusal writes nothing, so a flood of them costs no disk. A count that would outlast its window
# was made while the clock was ahead.
_SPEND: Final = Script("""
if redis.call('PTTL', KEYS[1]) > tonumber(ARGV[3]) then redis.call('DEL', KEYS[1]) end
if tonumber(redis.call('GET', KEYS[1]) or 0) + ARGV[1] > tonumber(ARGV[2]) then
  return math.max(redis.call('PTTL', KEYS[1]), 1)
end
redis.call('INCRBY', KEYS[1], ARGV[1])
redis.call('PEXPIRE', KEYS[1], ARGV[3], 'NX')
return 0
""")

_REFUND: Final = Script("""
local spent = tonumber(redis.call('GET', KEYS[1]) or 0)
if spent > 0 then redis.call('DECRBY', KEYS[1], math.min(spent, tonumber(ARGV[1]))) end
""")


class RateLimiter:
    """The allowances of one player on one network."""

    __slots__ = ("_redis", "enabled", "network", "player_id")

    def __init__(self, redis: RedisClient, player_id: str, network: str, *, enabled: bool) -> None:
        self._redis = redis
        self.player_id = player_id
        self.network = network
        self.enabled = enabled

    @asynccontextmanager
    async def charge(self, *limits: Limit, cost: int = 1) -> AsyncIterator[None]:
        """Charge for the work in the block, unless it ends in a refusal."""
        await self.spend(limits, cost)
        try:
            yield
        except RefusalError:
            await self.refund(limits, cost)
            raise

    async def spend(self, limits: Sequence[Limit], cost: int = 1) -> None:
        """From all the limits, or from none."""
        for index, limit in enumerate(limits if self.enabled else ()):
            arguments = [cost, limit.allowance, in_ms(limit.window)]
            if wait_ms := await self._redis.run(_SPEND, [self._key(limit)], arguments):
                await self.refund(limits[:index], cost)
                minutes = math.ceil(wait_ms / 60_000)
                raise RateLimitedError("over_limit", complaint=limit.complaint, minutes=minutes)

    async def refund(self, limits: Sequence[Limit], cost: int = 1) -> None:
        with suppress(RefusalError):
            for limit in limits if self.enabled else ():
                await self._redis.run(_REFUND, [self._key(limit)], [cost])

    def _key(self, limit: Limit) -> str:
        subject = self.player_id if limit.per == "player" else self.network
        digest = salted_hmac("golf.limits", subject, algorithm="sha256").hexdigest()[:20]
        return keys.counter(limit.name, digest)
