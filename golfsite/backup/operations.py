"""Back up the site that the settings describe, and restore it."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import redis
from django.conf import settings

from golfsite import folders
from golfsite.backup import archive, keys
from golfsite.embedded.server import EmbeddedRedis, FolderInUseError
from golfsite.errors import SetupError

POLL_SECONDS = 0.05


def back_up(path: Path) -> int:
    """Returns the number of keys saved."""
    data = settings.GOLF_DATA_DIR
    if path.exists():
        raise SetupError(f"{path} exists already. Choose another name.")
    if settings.GOLF_EMBEDDED_REDIS and not (data / "redis").is_dir():
        raise SetupError(f"No site has run in {data}. Set GOLF_DATA_DIR as for golf serve.")
    has_secret = settings.GOLF_STORED_SECRET and (data / folders.SECRET_FILE).exists()
    header = archive.Header(archive.FORMAT, folders.stored_secret(data) if has_secret else None)
    with _explained(path), _source_url() as url, closing(keys.connect(url)) as client:
        return archive.write(path, header, keys.read_all(client))


def restore(path: Path) -> tuple[int, str | None]:
    """Returns the number of keys restored, and anything the host has still to do."""
    with _explained(path), ExitStack() as cleanup:
        header = archive.verify(path)
        if settings.GOLF_EMBEDDED_REDIS:
            cleanup.enter_context(_running(settings.GOLF_DATA_DIR))
        client = cleanup.enter_context(closing(keys.connect(settings.REDIS_URL)))
        if not keys.is_empty(client):
            raise SetupError(
                "There is data here already, and nothing was changed. Point GOLF_DATA_DIR at a "
                "new folder, or REDIS_URL at an empty database."
            )
        advice = _restore_secret(header.secret_key)
        return keys.write_all(client, archive.records(path)), advice


def _restore_secret(secret: str | None) -> str | None:
    if secret is None:
        return "The backup holds no secret key: set GOLF_SECRET_KEY to the one the site had."
    if settings.GOLF_STORED_SECRET:
        folders.store_secret(settings.GOLF_DATA_DIR, secret)
    elif secret != settings.SECRET_KEY:
        return "GOLF_SECRET_KEY differs from the backup's key, so no player will be recognised."
    return None


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (redis.RedisError, redis.exceptions.RedisClusterException) as error:
        raise SetupError(f"Redis failed: {error}") from None
    except OSError as error:
        raise SetupError(f"Cannot use {path}: {error.strerror}.") from None


@contextmanager
def _running(data: Path, **options: str) -> Iterator[EmbeddedRedis]:
    with closing(EmbeddedRedis(data)) as server:
        server.claim()
        server.start(**options)
        while not server.is_ready():
            time.sleep(POLL_SECONDS)
        yield server


@contextmanager
def _source_url() -> Iterator[str]:
    if not settings.GOLF_EMBEDDED_REDIS:
        yield settings.REDIS_URL
        return
    data = settings.GOLF_DATA_DIR
    with ExitStack() as cleanup:
        try:
            server = cleanup.enter_context(_running(data))
        except FolderInUseError:
            # Play goes on, so read from a snapshot: every key as of one instant.
            copy = Path(cleanup.enter_context(tempfile.TemporaryDirectory(dir=data, prefix="copy")))
            (copy / "redis").mkdir()
            _snapshot(EmbeddedRedis(data)).replace(copy / "redis" / "dump.rdb")
            server = cleanup.enter_context(_running(copy, appendonly="no"))
        yield folders.redis_url(server.data)


def _snapshot(server: EmbeddedRedis) -> Path:
    with server.client() as client:
        while True:
            try:
                client.bgsave(schedule=False)
                break
            except redis.ResponseError as error:
                # It forks for one job at a time, and may be rewriting its log.
                if "progress" not in str(error) and "active" not in str(error):
                    raise
                time.sleep(POLL_SECONDS)
        while (state := client.info("persistence"))["rdb_bgsave_in_progress"]:
            time.sleep(POLL_SECONDS)
    if state["rdb_last_bgsave_status"] != "ok":
        raise SetupError(f"Redis could not take a snapshot. {server.log} says why.")
    return server.files / "dump.rdb"
