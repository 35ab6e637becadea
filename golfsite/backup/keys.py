"""Copy keys out of Redis and into it."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, TypeVar

import redis

from golfsite.backup.archive import Kind, Record
from golfsite.site_data import Client, all_keys

T = TypeVar("T")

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


def read_all(client: Client) -> Iterator[Record]:
    for keys in _batches(set(all_keys(client)), BATCH):
        pipeline = _pipeline(client)
        for key in keys:
            pipeline.execute_command("EVAL", READ, 1, key)
        for key, (kind, items, expiry) in zip(keys, pipeline.execute(), strict=True):
            if kind == b"none":  # it expired since the scan
                continue
            if kind.decode() not in WRITE:
                raise redis.DataError(f"it holds a {kind.decode()}, which the site never stores")
            yield Record(key, kind.decode(), items, expiry if expiry > 0 else None)


def write_all(client: Client, records: Iterable[Record]) -> None:
    for batch in _batches(records, BATCH):
        pipeline = _pipeline(client)
        for record in batch:
            # A backup from release 1.0 or 1.1 may hold a key twice.
            pipeline.execute_command("DEL", record.key)
            for items in _batches(record.items, 2 * BATCH):
                pipeline.execute_command(WRITE[record.kind], record.key, *items)
            if record.expires_at_ms is not None:
                pipeline.execute_command("PEXPIREAT", record.key, record.expires_at_ms)
        pipeline.execute()


def delete(client: Client, keys: Iterable[bytes]) -> None:
    for batch in _batches(keys, BATCH):
        client.delete(*batch)


def _pipeline(client: Client) -> Any:
    return client.pipeline(transaction=False)


def _batches(values: Iterable[T], size: int) -> Iterator[list[T]]:
    remaining = iter(values)
    while batch := list(islice(remaining, size)):
        yield batch
