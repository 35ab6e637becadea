"""The compare-and-set script behind every transaction."""

from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple, TypeAlias, cast

from game.store.client import Argument, RedisClient, Script

# A Redis command. Its second item is its key, or its channel.
Command: TypeAlias = tuple[Argument, ...]


class Address(NamedTuple):
    """A string key, or a field of a hash."""

    key: str
    field: str = ""


# ARGV: the number of addresses, a field and the expected value for each, then the commands, each
# after its length. Redis never rolls a script back, so whatever could make a write fail is checked
# before the first one. A failed PUBLISH loses only a push.
_COMMIT: Final = Script("""
local count, stored, conflict = tonumber(ARGV[1]), {}, false
for i = 1, count do
  local field = ARGV[2 * i]
  if field == '' then stored[i] = redis.call('GET', KEYS[i]) or ''
  else stored[i] = redis.call('HGET', KEYS[i], field) or '' end
  conflict = conflict or stored[i] ~= ARGV[2 * i + 1]
end
if conflict then return stored end

local types = {HSET = 'hash', HDEL = 'hash', SADD = 'set', SREM = 'set', ZADD = 'zset',
  ZREM = 'zset', ZREMRANGEBYRANK = 'zset', LPUSH = 'list', RPUSH = 'list', LTRIM = 'list',
  LREM = 'list', APPEND = 'string', SETRANGE = 'string'}
local commands, at = {}, 2 * count + 2
while at <= #ARGV do
  local command = {unpack(ARGV, at + 1, at + ARGV[at])}
  local name, key = command[1], command[2]
  if name ~= 'PUBLISH' and not redis.acl_check_cmd(unpack(command)) then
    return redis.error_reply('NOPERM this user may not run ' .. name .. ' on ' .. key)
  end
  local found = types[name] and redis.call('TYPE', key).ok
  if found and found ~= 'none' and found ~= types[name] then
    return redis.error_reply('WRONGTYPE ' .. key .. ' holds a ' .. found)
  end
  commands[#commands + 1], at = command, at + #command + 1
end
for _, command in ipairs(commands) do
  (command[1] == 'PUBLISH' and redis.pcall or redis.call)(unpack(command))
end
return false
""")


async def compare_and_set(
    redis: RedisClient, expected: Mapping[Address, bytes], commands: Sequence[Command]
) -> dict[Address, bytes] | None:
    """Run the commands if every address holds what is expected. If not, return what they hold."""
    keys: list[str] = []
    arguments: list[Argument] = [len(expected)]
    for (key, field), raw in expected.items():
        keys.append(key)
        arguments += (field, raw)
    for command in commands:
        arguments += (len(command), *command)
        if command[0] != "PUBLISH" and command[1] not in keys:
            keys.append(cast(str, command[1]))
    stored = await redis.run(_COMMIT, keys, arguments)
    return dict(zip(expected, stored, strict=True)) if stored else None
