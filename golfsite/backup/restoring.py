"""Put a backup in place, whole or not at all."""

import logging
import shutil
import signal
import tempfile
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings

from game.runtime.clock import system_clock
from golfsite import disks, folders, secret_key, site_data
from golfsite.backup import archive, folder, keys
from golfsite.embedded import old_lifetimes
from golfsite.embedded.server import EmbeddedRedis, running
from golfsite.errors import SetupError

logger = logging.getLogger("golfsite.backup")

# So that no key expires before the site has started and its sweep has taken the TTLs over.
MIN_TTL_MS = 60 * 60 * 1000
INTERRUPTS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
NOT_EMPTY = "There is data here already, and nothing was changed."


@dataclass
class Restored:
    count: int
    # Where the data or secret key that was here before has been moved.
    set_aside: Path | None
    is_key_checked: bool


def newest(backups: Path) -> Path:
    """The last backup that is whole and has players."""
    readable = folder.backups(backups)
    for path in set(backups.glob("*.backup")) - {each.path for each in readable}:
        logger.warning("%s cannot be read, and is passed over.", path)
    for each in reversed(readable):
        try:
            if not each.header.is_empty and archive.verify(each.path):
                return each.path
        except archive.DamagedError:
            logger.warning("%s is damaged. Trying the one before it.", each.path)
    raise SetupError(f"{backups} has no backup with players. Set GOLF_BACKUP_DIR as for the site.")


def restore(path: Path, *, replace: bool) -> Restored:
    header = archive.read_header(path)
    # This reads the whole file, so damage is found before anything is written.
    expiries = [record.expires_at_ms for record in archive.records(path)]
    if not expiries:
        raise SetupError(f"{path} holds no games. Nothing was changed.")
    # Every key was alive when the backup was made, whatever the clock of its maker said.
    header.made_ms = min([header.made_ms, *filter(None, expiries)])
    if header.secret_key:
        header.key_fingerprint = secret_key.fingerprint(header.secret_key)
    key_to_store = _key_to_store(path, header)
    if settings.GOLF_EMBEDDED_REDIS:
        count, set_aside = _into_data_folder(path, header, key_to_store, replace=replace)
    else:
        count, set_aside = _into_external_redis(path, header, key_to_store)
    return Restored(count, set_aside, is_key_checked=header.key_fingerprint is not None)


def _key_to_store(path: Path, header: archive.Header) -> str | None:
    """The backup's key, if the site needs it. Raises if its players could not be recognised."""
    if header.key_fingerprint is None:
        return None
    try:
        key = secret_key.current()
    except SetupError:  # its file is damaged
        key = None
    if key and secret_key.is_held(header.key_fingerprint, key):
        return None
    if header.secret_key and settings.GOLF_STORED_SECRET:
        return header.secret_key
    secret_key.require(header.key_fingerprint, key, str(path))
    return None


def _into_data_folder(
    path: Path, header: archive.Header, key: str | None, *, replace: bool
) -> tuple[int, Path | None]:
    """Build the new files beside the old ones, and then exchange them."""
    with closing(EmbeddedRedis(settings.GOLF_DATA_DIR)) as old:
        old.lock_folder()
        had_data = bool(old.aof.present_sizes())
        if had_data and not replace:
            _require_empty(old)
        try:
            with running(old.restore_folder) as new, site_data.connect([new.url]) as client:
                client.config_set("auto-aof-rewrite-percentage", 0)
                client.config_set("appendfsync", "no")
                count = _load(client, path, header)
                # Redis answers this last write only once the whole log is on disk.
                client.config_set("appendfsync", "always")
                client.hset(site_data.SITE_KEY, old_lifetimes.AS_OF, system_clock())
            _ignore_interrupts()
            moved = [old.files, old.aof.sizes_file] if had_data else []
            set_aside = _set_aside(moved, key)
            shutil.rmtree(old.files, ignore_errors=True)
            old.aof.record_sizes(new.aof.present_sizes())
            new.files.rename(old.files)
            disks.sync_folder(old.data)
        finally:
            shutil.rmtree(old.restore_folder, ignore_errors=True)
    return count, set_aside


def _require_empty(server: EmbeddedRedis) -> None:
    with suppress(SetupError):  # damaged data is not empty
        server.start()
        server.wait_until_ready()
        with site_data.connect([server.url]) as client:
            is_empty = site_data.is_empty(client)
        server.stop()
        if is_empty:
            return
    raise SetupError(f"{NOT_EMPTY} Add --replace to set it aside, or use a new GOLF_DATA_DIR.")


def _into_external_redis(
    path: Path, header: archive.Header, key: str | None
) -> tuple[int, Path | None]:
    """While the marker exists no site starts, and the next restore may write over the keys."""
    with site_data.connect(settings.REDIS_URLS) as client:
        if not (client.exists(site_data.RESTORING_KEY) or site_data.is_empty(client)):
            raise SetupError(f"{NOT_EMPTY} Point REDIS_URL at an empty database.")
        client.set(site_data.RESTORING_KEY, "")
        try:
            keys.delete(client, _stored_keys(client))
            count = _load(client, path, header)
            _ignore_interrupts()
            set_aside = _set_aside([], key)
            client.delete(site_data.RESTORING_KEY)
        except BaseException:
            # The first client may have been interrupted in the middle of a reply.
            with suppress(SetupError), site_data.connect(settings.REDIS_URLS) as second:
                keys.delete(second, _stored_keys(second))
                second.delete(site_data.RESTORING_KEY)
            raise
    return count, set_aside


def _load(client: site_data.Client, path: Path, header: archive.Header) -> int:
    """Returns how many of the backup's keys Redis now holds."""
    now_ms = system_clock()
    written: set[bytes] = set()

    def with_time_that_remained() -> Iterator[archive.Record]:
        for record in archive.records(path):
            written.add(record.key)
            if record.expires_at_ms and not site_data.is_short_lived(record.key):
                remaining_ms = record.expires_at_ms - header.made_ms
                record.expires_at_ms = now_ms + max(remaining_ms, MIN_TTL_MS)
            yield record

    keys.write_all(client, with_time_that_remained())
    stored = _stored_keys(client)
    if lost := [key for key in written - stored if not site_data.is_short_lived(key)]:
        raise SetupError(f"Redis did not keep {len(lost):,} of the keys. Check its maxmemory.")
    if header.key_fingerprint:
        client.hset(site_data.SITE_KEY, "secret_key", header.key_fingerprint)
    return len(stored)


def _stored_keys(client: site_data.Client) -> set[bytes]:
    return set(site_data.all_keys(client)) - {site_data.RESTORING_KEY.encode()}


def _set_aside(paths: list[Path], new_key: str | None) -> Path | None:
    """Move `paths` into a new folder, with a copy of their key, and store the new key."""
    data: Path = settings.GOLF_DATA_DIR
    old_key, aside = data / folders.SECRET_FILE, None
    if paths or (new_key and old_key.exists()):
        prefix = f"replaced-{datetime.now(UTC):%Y%m%dT%H%M%SZ}-"
        aside = Path(tempfile.mkdtemp(prefix=prefix, dir=data))
        if old_key.exists():
            shutil.copy(old_key, aside)
        for path in filter(Path.exists, paths):
            path.rename(aside / path.name)
    if new_key:
        folders.store_secret(data, new_key)
    return aside


def _ignore_interrupts() -> None:
    """The last few steps are quick, and must not be left half done."""
    for number in INTERRUPTS:
        signal.signal(number, signal.SIG_IGN)
