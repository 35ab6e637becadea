"""Check every server behind REDIS_URL, and the data, as soon as each can be asked."""

import logging
from collections.abc import Sequence
from contextlib import closing

from django.conf import settings

from golfsite import folders, secret_key, site_data
from golfsite.errors import SetupError
from golfsite.external import durability, nodes, rights

logger = logging.getLogger("golfsite.serve")


class Checks:
    """A server may be down or loading at the start, so `run` is repeated until it returns True."""

    def __init__(self, urls: Sequence[str]) -> None:
        self._urls = urls
        self._passed: set[str] = set()
        self._is_data_checked = False
        self._logged: set[str] = set()
        # Read now, because a worker makes a key if there is none.
        self._key = secret_key.current()

    def run(self) -> bool:
        """Returns whether everything has been checked. Raises if the site must not go on."""
        answering, failures = nodes.find(self._urls)
        members = {nodes.address_of(node.url): node for node in answering}
        if answering and answering[0].is_cluster:
            for node in nodes.members(answering[0]):
                members.setdefault(nodes.address_of(node.url), node)
        for address in members.keys() - self._passed:
            try:
                rights.require(members[address])
                durability.require(members[address].url)
                self._passed.add(address)
            except site_data.REDIS_ERRORS as error:
                failures.append(f"Redis at {address} cannot be checked yet: {error}")
        if self._passed and answering and not self._is_data_checked:
            try:
                self._check_data(answering[0])
            except site_data.REDIS_ERRORS as error:
                failures.append(f"The data in Redis cannot be checked yet: {error}")
        for failure in set(failures) - self._logged:
            logger.warning("%s", failure)
        self._logged.update(failures)
        return self._is_data_checked and self._passed >= members.keys() and bool(members)

    def _check_data(self, node: nodes.Node) -> None:
        try:
            with closing(site_data.client_of(node)) as client:
                site_data.require_no_unfinished_restore(client)
                secret_key.bind(client, self._key)
        except SetupError:
            if self._key is None:
                (settings.GOLF_DATA_DIR / folders.SECRET_FILE).unlink(missing_ok=True)
            raise
        self._is_data_checked = True
