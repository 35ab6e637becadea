"""The backups that a site with a private Redis makes unasked."""

import logging
import shutil
from pathlib import Path

from django.conf import settings

from golfsite import folders, site_data
from golfsite.backup import folder, saving
from golfsite.embedded.aof import AppendOnlyFiles
from golfsite.errors import SetupError

logger = logging.getLogger("golfsite.backup")

DAY_MS = 24 * 60 * 60 * 1000
# How far Redis lets a small log grow before it rewrites it.
SPARE_BYTES = 64 * 1024 * 1024


def room_needed(data: Path) -> int:
    """For a backup and for the log's next rewrite, neither of which outgrows the log."""
    return 2 * sum(AppendOnlyFiles(data).present_sizes().values()) + SPARE_BYTES


class AutomaticBackups:
    def __init__(self, key: str | None) -> None:
        # Held from the start, so that backups still have it if its file is deleted.
        self._key = key
        self._folder: Path = settings.GOLF_BACKUP_DIR

    def make_if_due(self, client: site_data.Client, now_ms: int) -> None:
        for newest in self._of_this_site(client)[-1:]:
            # A backup from the future means that the clock is wrong now, or was then.
            if abs(now_ms - newest.header.made_ms) < DAY_MS and not newest.header.is_empty:
                return
        # Beside other backups, an empty one could only be restored by mistake.
        if not (site_data.is_empty(client) and folder.backups(self._folder)):
            self.make(client, now_ms)

    def make(self, client: site_data.Client, now_ms: int) -> None:
        folders.make_writable(self._folder, "GOLF_BACKUP_DIR")
        for draft in self._folder.glob(f".{folder.AUTOMATIC_PATTERN}.*"):
            draft.unlink()
        self._require_room()
        header = saving.header_for(client, self._key, self._folder, now_ms)
        path = self._folder / folder.dated_name(now_ms, f"-auto{header.sequence}")
        logger.info("Backed up %s keys to %s", f"{saving.save_live(path, header):,}", path)
        for old in folder.superseded(self._of_this_site(client)):
            old.path.unlink()

    def _of_this_site(self, client: site_data.Client) -> list[folder.Backup]:
        """Others are never deleted: they may be all that is left of an earlier data folder."""
        site_id = site_data.fact(client, "id")
        found = folder.backups(self._folder, folder.AUTOMATIC_PATTERN)
        return [each for each in found if each.header.site_id == site_id]

    def _require_room(self) -> None:
        data = settings.GOLF_DATA_DIR
        if self._folder.stat().st_dev != data.stat().st_dev:
            return
        needed = room_needed(data)
        if shutil.disk_usage(data).free < needed:
            raise SetupError(
                f"The site needs the room that is left on the disk of {self._folder}. Have "
                f"{needed / 1e6:,.0f} MB free there, or set GOLF_BACKUP_DIR to another disk."
            )
