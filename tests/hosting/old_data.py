"""Backups and data folders as releases 1.0 and 1.1 wrote them."""

import gzip
import time

import msgspec

DAY_MS = 24 * 60 * 60 * 1000
KEY = "s" * 64
PLAYER = b"golf:{p:a}:player"
PLAYED = b'{"format":2,"kept":true}'


def days_ago(days):
    return int(time.time() * 1000) - days * DAY_MS


def write_backup(path, records, *, key=KEY, made_ms=None):
    """Each record is a key, a type, its items and when it expires."""
    with gzip.GzipFile(path, "wb", mtime=made_ms and made_ms // 1000) as file:
        file.write(b"golf-solitaire backup\n")
        for frame in map(msgspec.msgpack.encode, [{"format": 1, "secret_key": key}, *records]):
            file.write(len(frame).to_bytes(4) + frame)
    return path


def write_data_folder(data, commands):
    """Returns the log's folder."""
    folder = data / "redis/appendonlydir"
    folder.mkdir(parents=True)
    (folder / "appendonly.aof.1.base.aof").touch()
    with (folder / "appendonly.aof.1.incr.aof").open("wb") as log:
        for command in commands:
            words = [word if isinstance(word, bytes) else str(word).encode() for word in command]
            log.write(b"*%d\r\n" % len(words))
            log.writelines(b"$%d\r\n%b\r\n" % (len(word), word) for word in words)
    (folder / "appendonly.aof.manifest").write_text(
        "file appendonly.aof.1.base.aof seq 1 type b\nfile appendonly.aof.1.incr.aof seq 1 type i\n"
    )
    return folder
