"""The ladder's page, and watching an opponent."""

import re

from playwright.sync_api import expect

from game.engine.rules import Rules
from game.features.opponents.ladder import PART, Ladder
from game.features.opponents.roster import BY_ID
from game.store import codec, keys
from tests.browser.pages import test_access
from tests.browser.pages.games import finish_deal
from tests.support.client import PATIENCE_SECONDS, Player
from tests.support.stored import id_of, redis_of

check = test_access.check


def test_watching_an_opponent_and_then_playing_the_next_on_the_ladder(browse, site, check):
    player = Player(site)
    game = finish_deal(player, "1")["game"]
    redis_of(site).set(keys.of_player(id_of(player), PART), codec.encode(Ladder(beaten=["divot"])))
    page = browse(player, "/healthz", viewport=test_access.SMALL_PHONE)
    page.goto(f"/watch/{game}/divot/", timeout=PATIENCE_SECONDS * 1000)
    page.get_by_role("link", name="Driver Bot").click()
    expect(page.locator("h1")).to_have_text("Driver Bot")
    expect(page.locator("#viewer [data-card]").first).to_be_visible()
    check(page)

    page.goto("/opponents/")
    expect(page.locator("[data-opponent=divot] .tag")).to_have_text("Beaten")
    page.get_by_label("Relaxed").check()
    handicap = page.locator("[aria-current=step] [data-rules]:visible")
    expect(handicap).to_have_text(f"Handicap {BY_ID['bunker'].handicap[Rules.RELAXED]}.")
    check(page)

    page.get_by_role("button", name="Play Bunker Bot").click()
    expect(page).to_have_url(re.compile(r"/round/[^/]+/play/"))
    with player.socket() as tab:
        card = tab.ask("join", round=page.url.split("/")[-3])
    seats = {(row["computer"], row["allowance"]) for row in card["players"]}
    assert (card["rules"], card["holes"], seats) == ("relaxed", 3, {(None, 0), ("bunker", 0)})
