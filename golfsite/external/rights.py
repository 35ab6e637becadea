"""Check the Redis user's ACL rights, which would otherwise fail only in the middle of a game."""

import redis

from golfsite.errors import SetupError
from golfsite.external.nodes import Node, address_of, connect

# Checked as a literal name, which only a pattern that covers all of the site's names will match.
NAME = "golf:*"

# Commands by ACL category, with sample arguments. `_` stands for a key or a channel.
KEY_COMMANDS = {
    "string": "GET _, MGET _, SET _ v, INCR _, INCRBY _ 1, DECRBY _ 1, GETDEL _",
    "hash": "HGET _ f, HMGET _ f, HGETALL _, HKEYS _, HVALS _, HLEN _, HEXISTS _ f, "
    "HSET _ f v, HSETNX _ f v, HINCRBY _ f 1, HDEL _ f",
    "set": "SMEMBERS _, SISMEMBER _ m, SCARD _, SRANDMEMBER _, SPOP _, SADD _ m, SREM _ m",
    "list": "LRANGE _ 0 1, LLEN _, LPUSH _ v, RPUSH _ v, LTRIM _ 0 1, LREM _ 0 v",
    "sortedset": "ZRANGE _ 0 1, ZRANK _ m, ZSCORE _ m, ZCARD _, ZCOUNT _ 0 1, ZADD _ 1 m, "
    "ZREM _ m, ZREMRANGEBYRANK _ 0 1, ZREMRANGEBYSCORE _ 0 1",
    "hyperloglog": "PFADD _ m, PFCOUNT _",
    "keyspace": "EXISTS _, TYPE _, SCAN 0, DEL _, UNLINK _, PTTL _, EXPIRE _ 1, PEXPIRE _ 1, "
    "PEXPIREAT _ 1, PERSIST _, RENAME _ _",
}
CHANNEL_COMMANDS = {"pubsub": "PUBLISH _ m, SUBSCRIBE _"}
OTHER_COMMANDS = {"scripting": "EVALSHA s 0", "connection": "PING, WAIT 1 1"}
CLUSTER_COMMANDS = {"connection": "PING, WAIT 1 1, ASKING"}

# Asks without running anything. ACL DRYRUN would too, but is itself for administrators.
_REFUSED = """
local refused = {}
for _, command in ipairs(ARGV) do
  local words = {}
  for word in command:gmatch('%S+') do words[#words + 1] = word end
  if not redis.acl_check_cmd(unpack(words)) then refused[#refused + 1] = words[1] end
end
return refused
"""


def require(node: Node) -> None:
    with connect(node.url) as client:
        missing = _missing(client, is_cluster=node.is_cluster)
    if missing:
        raise SetupError(
            f"The user in REDIS_URL lacks rights that the site needs, at {address_of(node.url)}. "
            "Add them with ACL SETUSER:\n" + "\n".join(f"  {right}" for right in missing)
        )


def _missing(client: redis.Redis, *, is_cluster: bool) -> list[str]:
    missing = []
    if is_cluster and _refusal(client, "CLUSTER", "SLOTS"):
        missing.append("+cluster|slots (to find the cluster's nodes)")
    # A command is also refused for its key or channel, so those are tried first, on their own.
    needed = OTHER_COMMANDS | (CLUSTER_COMMANDS if is_cluster else {})
    if "channel" in _refusal(client, "PUBLISH", NAME, ""):
        missing.append(f"&{NAME} (to publish and subscribe on the channels {NAME})")
    else:
        needed |= CHANNEL_COMMANDS
    if _refusal(client, "EVAL", "return 1", "0"):
        return [*missing, "+@scripting (for EVAL, which also checks the other rights)"]
    if _refusal(client, "EVAL", "return 1", "1", NAME):
        missing.append(f"~{NAME} (to read and write the keys {NAME})")
    else:
        needed |= KEY_COMMANDS
    for category, commands in needed.items():
        samples = commands.replace("_", NAME).split(", ")
        if refused := client.execute_command("EVAL", _REFUSED, 0, *samples):
            missing.append(f"+@{category} (for {b', '.join(refused).decode()})")
    return missing


def _refusal(client: redis.Redis, *command: str) -> str:
    """Why the ACL refuses a harmless command, or an empty string."""
    try:
        client.execute_command(*command)
    except redis.exceptions.NoPermissionError as error:
        return str(error)
    except redis.ResponseError:
        # Such as MOVED, in a cluster. Redis checks the ACL first.
        return ""
    return ""
