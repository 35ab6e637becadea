"""Have the running private Redis write its log anew from memory, and know when it must."""

import contextlib
import logging
import shutil
import time
from typing import Any

import redis

from game.store import keys
from golfsite import site_data
from golfsite.embedded.aof import AppendOnlyFiles
from golfsite.errors import SetupError

logger = logging.getLogger("golfsite.redis")

POLL_SECONDS = 0.02
# For the moves that are made during a rewrite.
SPARE_BYTES = 1024 * 1024
# After a rewrite, the next one for an erase waits this many times as long as that took.
REST_FACTOR = 20
MIN_REST_SECONDS = 10
MAX_REST_SECONDS = 30 * 60


def rewrite(client: redis.Redis, aof: AppendOnlyFiles) -> None:
    """Afterwards, the base file holds all keys as of one instant of this call, and nothing else."""
    while True:
        # A rewrite that began earlier may lack the latest writes.
        if shutil.disk_usage(aof.data).free < _when_idle(client)["aof_current_size"] + SPARE_BYTES:
            raise SetupError(f"The disk of {aof.data} has no room to rewrite Redis's log.")
        try:
            client.bgrewriteaof()
            break
        except redis.ResponseError as error:
            if "in progress" not in str(error):
                raise SetupError(f"Redis cannot rewrite its log: {error}") from None
    if _when_idle(client)["aof_last_bgrewrite_status"] != "ok":
        raise SetupError(f"Redis failed to rewrite its log. See {aof.data / 'redis.log'}.")


def guard_log(client: redis.Redis, aof: AppendOnlyFiles) -> None:
    """Record the log's length for the next start, and rewrite it if the disk has less than that."""
    listed, state = aof.listed(), _persistence(client)
    if state["loading"] or state["aof_rewrite_in_progress"]:
        return
    present = aof.present_sizes()
    if aof.listed() != listed:
        return
    sizes = {path.name: present.get(path.name, 0) for path in listed}
    # Redis's own count leaves out a write that is not yet synced, which a power cut may undo.
    missing = state["aof_current_size"] - sum(sizes.values())
    if listed:
        sizes[listed[-1].name] += missing
        with contextlib.suppress(OSError):  # the disk may be full
            aof.record_sizes(sizes)
    if missing > 0 or not present.keys() >= sizes.keys():
        rewrite(client, aof)
        logger.error(
            "Something cut %s bytes from %s while Redis ran. It has been written anew from "
            "memory, so nothing is lost.",
            *(f"{missing:,}", aof.folder),
        )
        guard_log(client, aof)


class ErasureWatcher:
    """Rewrites the log after an erase, since it holds every value that a key ever had."""

    def __init__(self, aof: AppendOnlyFiles) -> None:
        self._aof = aof
        self._not_before = 0.0

    def poll(self, client: redis.Redis, now: float) -> None:
        if now < self._not_before:
            return
        erasures = int(client.get(keys.ERASURES) or 0)
        if site_data.fact(client, "erasures_on_disk") == str(erasures):
            return
        started = time.monotonic()
        try:
            self._aof.remove_leftovers()
            rewrite(client, self._aof)
        finally:
            rest = (time.monotonic() - started) * REST_FACTOR
            self._not_before = now + min(max(rest, MIN_REST_SECONDS), MAX_REST_SECONDS)
        client.hset(site_data.SITE_KEY, "erasures_on_disk", erasures)


def _persistence(client: redis.Redis) -> Any:
    return client.info("persistence")


def _when_idle(client: redis.Redis) -> Any:
    while (state := _persistence(client))["aof_rewrite_in_progress"]:
        time.sleep(POLL_SECONDS)
    return state
