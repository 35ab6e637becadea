"""Keep data from release 1.0 or 1.1 alive through time on a shelf, or a clock that is ahead.

Those releases gave every key a TTL, which the site's sweep takes over once a worker runs. Redis
would delete overdue keys before that, but never while it loads its log. So a script at the end of
the log moves each TTL on by the time that has passed since the site last ran.
"""

from game.model import lifetimes
from game.runtime.clock import in_ms, system_clock
from game.store.expiry import KEYS_WITH_A_TTL
from golfsite import site_data
from golfsite.embedded.aof import AppendOnlyFiles

# The field of the site's hash that says when the TTLs were last true.
AS_OF = "ttls_as_of_ms"

# A worker's heartbeat dates the data even if copying has changed the files' times. 1.0 had none.
_SCRIPT = """
local site, field = KEYS[1], ARGV[1]
local now, file_time, heartbeat_ttl = tonumber(ARGV[2]), tonumber(ARGV[3]), tonumber(ARGV[4])
local last_run = tonumber(redis.call('HGET', site, field)) or 0
for _, key in ipairs(redis.call('KEYS', 'golf:worker:*')) do
  last_run = math.max(last_run, redis.call('PEXPIRETIME', key) - heartbeat_ttl)
end
local gap = now - (last_run > 0 and last_run or file_time)
if gap <= 0 then return end
for _, key in ipairs(redis.call('KEYS', 'golf:*')) do
  local due = redis.call('PEXPIRETIME', key)
  for i = 5, #ARGV do
    if key:sub(1, #ARGV[i]) == ARGV[i] then due = -1 end
  end
  if due > 0 then
    redis.call('PEXPIREAT', key, string.format('%.0f', due + gap))
    redis.call('HSET', site, field, ARGV[2])
  end
end
"""


def extend(aof: AppendOnlyFiles) -> None:
    if listed := aof.listed():
        file_time = max(path.stat().st_mtime for path in listed)
        times = (system_clock(), int(file_time * 1000), in_ms(lifetimes.WORKER))
        arguments = (site_data.SITE_KEY, AS_OF, *map(str, times), *KEYS_WITH_A_TTL)
        aof.append("EVAL", _SCRIPT, "1", *arguments)
