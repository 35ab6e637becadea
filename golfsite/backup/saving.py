"""Back up the site that the settings describe."""

import logging
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from django.conf import settings

from golfsite import secret_key, site_data
from golfsite.backup import archive, folder, keys, snapshot
from golfsite.embedded.aof import AppendOnlyFiles
from golfsite.embedded.server import running
from golfsite.errors import SetupError
from golfsite.external import nodes

logger = logging.getLogger("golfsite.backup")


def back_up(path: Path, now_ms: int) -> int:
    """`golf backup`. Returns the number of keys saved."""
    data = settings.GOLF_DATA_DIR
    if path.exists():
        raise SetupError(f"{path} exists already. Choose another name.")
    if settings.GOLF_EMBEDDED_REDIS and not (data / "redis").is_dir():
        raise SetupError(f"No site has run in {data}. Set GOLF_DATA_DIR as for golf serve.")
    with ExitStack() as cleanup:
        urls = settings.REDIS_URLS
        is_stopped = settings.GOLF_EMBEDDED_REDIS and not nodes.find(urls)[0]
        if is_stopped:
            copy = cleanup.enter_context(_temporary_copy(data, path.parent.absolute()))
            urls = [cleanup.enter_context(running(copy)).url]
        client = cleanup.enter_context(site_data.connect(urls))
        site_data.require_no_unfinished_restore(client)
        header = header_for(client, secret_key.current(), path.parent, now_ms)
        if header.is_empty:
            raise SetupError(
                "Nobody has played here, so there is nothing to back up. "
                "Set GOLF_DATA_DIR and REDIS_URL as for golf serve."
            )
        if settings.GOLF_EMBEDDED_REDIS and not is_stopped:
            return save_live(path, header)
        return archive.write(path, header, keys.read_all(client))


def header_for(client: site_data.Client, key: str | None, to: Path, now_ms: int) -> archive.Header:
    wanted = site_data.fact(client, "secret_key")
    # The data folder may hold a key from before the host set GOLF_SECRET_KEY.
    is_ours = key and settings.GOLF_STORED_SECRET and wanted in (None, secret_key.fingerprint(key))
    return archive.Header(
        archive.FORMAT,
        secret_key=key if is_ours else None,
        key_fingerprint=wanted,
        made_ms=now_ms,
        sequence=folder.next_sequence(to),
        site_id=site_data.fact(client, "id"),
        is_empty=site_data.is_empty(client),
    )


def save_live(path: Path, header: archive.Header) -> int:
    """Back up the private Redis while it runs."""
    with nodes.connect(settings.REDIS_URLS[0]) as client:
        try:
            file = snapshot.take(client, AppendOnlyFiles(settings.GOLF_DATA_DIR))
        except SetupError as error:
            logger.warning("%s Reading it key by key instead, so not as of one instant.", error)
            return archive.write(path, header, keys.read_all(client))
    with file:
        return archive.write(path, header, snapshot.records(file))


@contextmanager
def _temporary_copy(data: Path, second_choice: Path) -> Iterator[Path]:
    """Of a stopped site's data, since its own disk may be full or read-only. So may TMPDIR's."""
    files = AppendOnlyFiles(data)
    has_room = shutil.disk_usage(tempfile.gettempdir()).free > 2 * sum(
        files.present_sizes().values()
    )
    with tempfile.TemporaryDirectory(prefix="golf-", dir=None if has_room else second_choice) as to:
        with suppress(FileNotFoundError):
            shutil.copy(files.sizes_file, to)
        shutil.copytree(data / "redis", Path(to) / "redis")
        try:
            yield Path(to)
        except SetupError as error:
            raise SetupError(str(error).replace(to, str(data))) from None
