from datetime import UTC, datetime, timedelta
from itertools import count

import pytest

from tests.support.site import Site

_unplayed_days = (datetime(2031, 3, 10, 12, tzinfo=UTC) + timedelta(days=4 * n) for n in count())


@pytest.fixture(scope="package")
def _site_with_a_clock():
    with Site(clock=True) as running:
        yield running


@pytest.fixture
def course(_site_with_a_clock):
    """A site whose clock stands at `noon` of a day that nobody has played."""
    _site_with_a_clock.noon = next(_unplayed_days)
    _site_with_a_clock.set_time(_site_with_a_clock.noon)
    return _site_with_a_clock


@pytest.fixture
def browse(new_page):
    """`browse(player, path)`: that player's browser, on that page."""

    def open_page(player, path, *, script=None, **options):
        page = new_page(base_url=player.site.url, **options)
        cookie = {"name": "golf_player", "value": player.cookie, "url": player.site.url}
        page.context.add_cookies([cookie])
        if script:
            page.add_init_script(script)
        page.goto(path)
        return page

    return open_page
