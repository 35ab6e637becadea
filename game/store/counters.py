"""Counters for the rate limits that all processes share."""

from datetime import timedelta
from typing import Final

from django.utils.crypto import salted_hmac

from game.clock import in_ms
from game.store import connection, keys

# A refusal writes nothing, so a flood of them costs no disk.
_SPEND: Final = connection.Script("""
if tonumber(redis.call('GET', KEYS[1]) or 0) + ARGV[1] > tonumber(ARGV[2]) then
  return math.max(redis.call('PTTL', KEYS[1]), 1)
end
if redis.call('INCRBY', KEYS[1], ARGV[1]) == tonumber(ARGV[1]) then
  redis.call('PEXPIRE', KEYS[1], ARGV[3])
end
return 0
""")


async def spend(name: str, subject: str, cost: int, allowance: int, window: timedelta) -> int:
    """Returns 0, or else the milliseconds until the allowance is renewed."""
    digest = salted_hmac("golf.limits", subject, algorithm="sha256").hexdigest()[:20]
    return int(await _SPEND.run([keys.counter(name, digest)], [cost, allowance, in_ms(window)]))
