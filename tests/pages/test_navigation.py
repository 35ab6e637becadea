"""Which section and tab a page is in. No Redis runs behind `client`."""

import pytest

from tests.pages.markup import Markup


@pytest.mark.parametrize(
    ("path", "current", "has_tabs"),
    [
        ("/deal/2/", ["/"], False),
        ("/review/abc/", ["/"], False),
        ("/transfer/", ["/stats/", "/keep/"], True),
        ("/review/abc/try/", ["/learn/", "/puzzles/"], True),
        ("/offline/", [], False),
    ],
)
def test_a_second_bar_has_tabs_and_every_page_has_one_language_switch(
    client, path, current, has_tabs
):
    page = Markup(client.get(path))
    assert page.values("href", **{"aria-current": "true"}) == current
    assert ("subnav" in page.values("class", "nav")) == has_tabs
    assert page.values("class", "form").count("languages") == 1
