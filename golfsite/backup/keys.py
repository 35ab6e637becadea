"""Copy keys out of Redis and into it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

import redis

from golfsite.backup.archive import Kind, Record
from golfsite.errors import SetupError
from golfsite.external import nodes

T = TypeVar("T")
Client = redis.Redis | redis.RedisCluster

# The database may be shared with other programs.
OUR_KEYS = "golf:*"
BATCH = 500
WRITE: dict[Kind, str] = {
    "string": "SET",
    "list": "RPUSH",
    "set": "SADD",
    "hash": "HSET",
    "zset": "ZADD",
}
# A script, so that a key's type, lifetime and value are of one moment.
READ = """
local key = KEYS[1]
local kind = redis.call('TYPE', key).ok
local items = {}
if kind == 'string' then items = {redis.call('GET', key)}
elseif kind == 'list' then items = redis.call('LRANGE', key, 0, -1)
elseif kind == 'set' then items = redis.call('SMEMBERS', key)
elseif kind == 'hash' then items = redis.call('HGETALL', key)
elseif kind == 'zset' then
  items = redis.call('ZRANGE', key, 0, -1, 'WITHSCORES')
  for i = 1, #items, 2 do items[i], items[i + 1] = items[i + 1], items[i] end
end
return {kind, items, redis.call('PEXPIRETIME', key)}
"""


def connect(urls: Sequence[str]) -> Client:
    answering, failures = nodes.find(urls)
    if not answering:
        raise SetupError("\n".join(failures))
    kind = redis.RedisCluster if answering[0].is_cluster else redis.Redis
    return kind.from_url(answering[0].url, socket_timeout=60, socket_connect_timeout=5)


def is_empty(client: Client) -> bool:
    return next(client.scan_iter(OUR_KEYS, BATCH), None) is None


def read_all(client: Client) -> Iterator[Record]:
    for keys in _batches(client.scan_iter(OUR_KEYS, BATCH), BATCH):
        pipeline = _pipeline(client)
        for key in keys:
            pipeline.execute_command("EVAL", READ, 1, key)
        for key, (kind, items, expiry) in zip(keys, pipeline.execute(), strict=True):
            if kind == b"none":  # it expired since the scan
                continue
            if kind.decode() not in WRITE:
                raise redis.DataError(f"it holds a {kind.decode()}, which the site never stores")
            yield Record(key, kind.decode(), items, expiry if expiry > 0 else None)


def write_all(client: Client, records: Iterable[Record]) -> int:
    count = 0
    for batch in _batches(records, BATCH):
        pipeline = _pipeline(client)
        for record in batch:
            # A scan may name a key twice.
            pipeline.execute_command("DEL", record.key)
            for items in _batches(record.items, 2 * BATCH):
                pipeline.execute_command(WRITE[record.kind], record.key, *items)
            if record.expires_at_ms is not None:
                pipeline.execute_command("PEXPIREAT", record.key, record.expires_at_ms)
        pipeline.execute()
        count += len(batch)
    return count


def _pipeline(client: Client) -> Any:
    return client.pipeline(transaction=False)


def _batches(values: Iterable[T], size: int) -> Iterator[list[T]]:
    remaining = iter(values)
    while batch := list(islice(remaining, size)):
        yield batch
