"""Read the running private Redis as of one instant, from the base file of a fresh rewrite."""

import itertools
from collections.abc import Iterator
from typing import BinaryIO

import hiredis
import redis

from golfsite.backup.archive import Kind, Record
from golfsite.embedded.aof import AppendOnlyFiles
from golfsite.embedded.rewrite import rewrite
from golfsite.errors import SetupError

KINDS: dict[bytes, Kind] = {
    b"SET": "string",
    b"RPUSH": "list",
    b"SADD": "set",
    b"HMSET": "hash",
    b"HSET": "hash",
    b"ZADD": "zset",
}
BLOCK_BYTES = 64 * 1024


def take(client: redis.Redis, aof: AppendOnlyFiles) -> BinaryIO:
    """The base file, open, so that it stays readable when the next rewrite deletes it."""
    rewrite(client, aof)
    base = aof.listed()[0]
    try:
        return base.open("rb")
    except FileNotFoundError:
        return aof.listed()[0].open("rb")


def records(file: BinaryIO) -> Iterator[Record]:
    ours = (words for words in _commands(file) if words[1:] and words[1].startswith(b"golf:"))
    for key, commands in itertools.groupby(ours, lambda words: words[1]):
        record = Record(key, "string", [], None)
        for name, _key, *items in commands:
            if name == b"PEXPIREAT":
                record.expires_at_ms = int(items[0])
            elif name in KINDS:
                record.kind = KINDS[name]
                record.items += items
            else:
                raise SetupError(f"Redis holds a value that the site never stores ({name!r}).")
        yield record


def _commands(file: BinaryIO) -> Iterator[list[bytes]]:
    reader = hiredis.Reader()
    while block := file.read(BLOCK_BYTES):
        reader.feed(block)
        while (words := reader.gets()) is not False:
            yield words
