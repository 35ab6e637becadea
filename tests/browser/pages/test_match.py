"""A match, from the first tap to the rematch."""

import re

from playwright.sync_api import expect

from tests.browser.board import CALM, PHONE
from tests.support.client import Player


def test_a_match_from_one_tap_to_its_end_and_a_rematch(site, browse):
    player, stranger = Player(site), Player(site)
    page = browse(player, "/round/", **PHONE, **CALM)
    with stranger.socket() as theirs, player.socket() as own:
        page.get_by_role("combobox", name="Rules").select_option("Strict")
        asked = theirs.send("match", rules="strict")
        page.get_by_role("button", name="Play a match").click()
        code = theirs.reply(asked)["round"]
        expect(page.locator(".notice-line")).to_contain_text("No strokes are given.")
        expect(page.locator(".strip li").last).to_contain_text("Hole 1, on the tee · 15 min")
        for socket in (own, theirs) * 3:
            socket.do("tee", round=code)
            if socket is own:
                socket.play_greedily()
            card = socket.act("hand_in")
    lead = 3 * 35 - min(row["total"] for row in card["players"])

    page.goto(f"/round/{code}/")

    expect(page.locator("#headline")).to_have_text(f"You win by {lead}")
    expect(page.locator("#standings thead")).to_contain_text(re.compile(r"Gross\s+Net"))
    expect(page.get_by_role("link", name="See the move")).to_be_visible(timeout=120_000)
    page.get_by_role("button", name="Rematch").click()
    expect(page.locator(".notice-line")).to_contain_text("a computer will")
    page.goto("/round/")
    expect(page.get_by_role("combobox", name="Rules")).to_have_value("strict")
