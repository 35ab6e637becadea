"""A lone player's round among computers, with strokes."""

from playwright.sync_api import expect

from tests.browser.board import PHONE
from tests.support.client import Player


def test_a_lone_player_is_compared_with_the_computers_and_takes_no_place(site, browse):
    player = Player(site)
    with player.socket() as own:
        code = own.do("round", holes=1, opponents=["driver"], handicaps=True)["round"]
        own.do("tee", round=code)
        own.act("hand_in")

    page = browse(player, f"/round/{code}/", **PHONE)

    expect(page.locator("#detail")).to_contain_text("Computers beaten: 0 of 1.")
    expect(page.locator("#standings tbody tr")).to_have_count(2)
    expect(page.locator("#standings .place")).to_have_count(0)
