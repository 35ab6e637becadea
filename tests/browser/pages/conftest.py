import pytest


@pytest.fixture
def course(clocked):
    return clocked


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
