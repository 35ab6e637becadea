"""Back up the site that the settings describe, and restore it."""

import logging
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import redis
from django.conf import settings

from golfsite import folders
from golfsite.backup import archive, keys, snapshot
from golfsite.embedded.server import EmbeddedRedis
from golfsite.errors import SetupError
from golfsite.external import nodes

logger = logging.getLogger("golfsite.backup")


def back_up(path: Path) -> int:
    """Returns the number of keys saved."""
    data = settings.GOLF_DATA_DIR
    if path.exists():
        raise SetupError(f"{path} exists already. Choose another name.")
    if settings.GOLF_EMBEDDED_REDIS and not (data / "redis").is_dir():
        raise SetupError(f"No site has run in {data}. Set GOLF_DATA_DIR as for golf serve.")
    has_secret = settings.GOLF_STORED_SECRET and (data / folders.SECRET_FILE).exists()
    header = archive.Header(archive.FORMAT, folders.stored_secret(data) if has_secret else None)
    with _as_setup_error(path), _source_urls(path) as urls, closing(keys.connect(urls)) as client:
        return archive.write(path, header, keys.read_all(client))


def restore(path: Path) -> tuple[int, str | None]:
    """Returns the number of keys restored, and anything the host has still to do."""
    with _as_setup_error(path), ExitStack() as cleanup:
        header = archive.verify(path)
        if settings.GOLF_EMBEDDED_REDIS:
            cleanup.enter_context(_running(settings.GOLF_DATA_DIR))
        client = cleanup.enter_context(closing(keys.connect(settings.REDIS_URLS)))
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
def _as_setup_error(path: Path) -> Iterator[None]:
    try:
        yield
    except (redis.RedisError, redis.exceptions.RedisClusterException) as error:
        raise SetupError(f"Redis failed: {error}") from None
    except OSError as error:
        raise SetupError(f"Cannot use {error.filename or path}: {error.strerror}.") from None


@contextmanager
def _running(data: Path) -> Iterator[EmbeddedRedis]:
    with closing(EmbeddedRedis(data)) as server:
        server.lock_folder()
        server.start()
        server.wait_until_ready()
        yield server


@contextmanager
def _source_urls(destination: Path) -> Iterator[list[str]]:
    if not settings.GOLF_EMBEDDED_REDIS:
        yield settings.REDIS_URLS
        return
    data = settings.GOLF_DATA_DIR
    with ExitStack() as cleanup:
        try:
            copy = cleanup.enter_context(_temporary_copy(data, destination))
            url = folders.redis_url(cleanup.enter_context(_running(copy)).data)
        except SetupError as error:
            # A running Redis still has in memory what its damaged files have lost.
            url = folders.redis_url(data)
            if not nodes.find([url])[0]:
                raise
            logger.warning("%s\nReading the running Redis instead, key by key.", error)
        yield [url]


@contextmanager
def _temporary_copy(data: Path, destination: Path) -> Iterator[Path]:
    """In the system's temporary folder or, if that disk is full too, beside the backup."""
    with ExitStack() as cleanup:
        try:
            copy = _copy_into(None, data, cleanup)
        except OSError:
            cleanup.close()
            copy = _copy_into(destination.parent.absolute(), data, cleanup)
        yield copy


def _copy_into(parent: Path | None, data: Path, cleanup: ExitStack) -> Path:
    copy = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="golf-", dir=parent)))
    snapshot.copy_data(data, copy)
    return copy
