"""Dailies, holes and practice copies, whose draws need the server."""

import re

import pytest
from playwright.sync_api import expect

from game.engine.cards import rank_of
from tests.browser.board import CALM, PHONE, Board
from tests.support.client import Player
from tests.support.site import SHARED_SITE_START

TODAY = SHARED_SITE_START.date()
DAILY = f"/daily/{TODAY}/classic/"
MARK_FITS = """() => {
  const box = selector => document.querySelector(selector).getBoundingClientRect();
  const [mark, game, room] = [".sync-mark", ".game", ".scoreboard"].map(box);
  const isInside = mark.right <= game.right && game.top >= room.top && game.bottom <= room.bottom;
  return isInside && mark.height < 20; // One line.
}"""


@pytest.fixture
def daily(warm_page):
    return Board(warm_page(**CALM), DAILY, hasPlayed=True)


def link(board, name):
    return board.ending.get_by_role("link", name=name)


def test_everyone_gets_the_same_daily_and_the_ordinary_game_stays(board, tab):
    board.visit(DAILY)
    theirs = tab.ask("daily", rules="classic")["board"]
    assert set(board.cards()) == {theirs["waste"]}.union(*theirs["columns"])
    assert board.sent("daily")[0]["zone"]
    board.click("draw")
    board.press("n")
    expect(board.dialog).to_contain_text("This daily is saved")
    board.button("Choose a deal").click()
    expect(board.dialog).to_contain_text("Classic deal 2")
    board.shows(waste="2S", moves=0)


def test_a_daily_warns_once_before_help_is_taken(daily):
    for rules, action, yes in (("classic", "restart", "Restart"), ("relaxed", "hint", "hint")):
        daily.visit(f"/daily/{TODAY}/{rules}/")
        daily.shows_deal("Without help")
        daily.draw_seen()
        for refused in ("undo", action):
            daily.action(refused).click()
            daily.button("Stay without help").click()
            daily.shows(moves=1)
            assert daily.sent(refused) == []

        daily.action(action).click()
        daily.button(yes).click()
        daily.shows_deal("With help")
        daily.reload()
        daily.press("Space", "u")
        daily.until("wire.sent.some(command => command.type === 'undo')")
        expect(daily.dialog).to_have_count(0)


def test_a_daily_ends_with_the_cards_left_a_share_text_and_another_try(warm_page, site):
    daily = Board(warm_page(**CALM), f"/daily/{TODAY}/relaxed/", hasPlayed=True, calm=True)
    daily.press("p")
    expect(daily.said).to_contain_text("35 in the columns")
    expect(daily.said).not_to_contain_text("score", ignore_case=True)

    daily.page.evaluate("void (navigator.share = async ({text}) => { window.shared = text })")
    daily.draw_out()
    expect(daily.ending.get_by_role("heading")).to_have_text(re.compile(r"\d+ cards left"))
    expect(daily.ending).to_contain_text("the coach cleared it")
    page = f"{site.url}/daily/{TODAY}/?rules=relaxed"
    daily.ending.get_by_role("button", name="Share").click()
    daily.until("window.shared")
    shared = daily.ask("daily", rules="relaxed")["board"]["daily"]["share"]
    assert daily.page.evaluate("shared") == f"{shared}\n{page}"

    expect(daily.ending).to_contain_text(re.compile(r"Next deal in \d+ hours"))
    expect(link(daily, "Classic daily")).to_have_attribute("href", DAILY)
    daily.ending.locator(".primary", has_text="Try again").click()
    daily.button("Restart").click()
    daily.shows(moves=0)


def test_a_sign_leads_to_todays_deal_until_it_is_begun(board):
    sign = board.action("daily")
    expect(sign).to_have_text("Daily")
    board.win()
    expect(sign).to_have_text("Today’s deal is waiting")
    sign.click()
    board.shows_deal("Daily")
    board.draw_seen()
    board.action("pause").click()
    expect(board.page.locator(".paused")).to_contain_text("pauses included")

    with board.page.expect_response("**/api/calendar/*"):
        board.visit("/")
    expect(board.ending.locator(".ending-daily a")).to_have_attribute("href", DAILY)
    expect(sign).to_have_count(0)


def test_an_unknown_game_is_explained_and_a_round_not_joined_is_shown(warm_page, tab):
    page = warm_page(**CALM)
    page.goto("/game/" + "x" * 22 + "/")
    expect(page.get_by_role("alert")).to_contain_text("cannot be opened")

    code = tab.ask("round", rules="classic", holes=1)["round"]
    page.goto(f"/round/{code}/play/", wait_until="commit")
    expect(page).to_have_url(f"/round/{code}/")


def test_a_hole_keeps_its_draws_asks_before_an_early_hand_in_and_leads_on(board):
    code = board.ask("round", rules="classic", holes=3)["round"]
    hole = board
    hole.visit(f"/round/{code}/play/")
    hole.shows_deal("Hole 1 of 3")
    hole.press("Space", "u")
    expect(hole.notice).to_contain_text("a draw is final")
    hole.press("h")
    expect(hole.notice).to_contain_text("Hints wait")

    hole.page.get_by_role("button", name="Hand in").click()
    expect(hole.dialog).to_contain_text("35 strokes")
    hole.button("Hand in").click()
    expect(hole.ending).to_contain_text("30 over par")
    expect(hole.page).to_have_url(f"/round/{code}/play/?hole=1")
    expect(link(hole, "Scorecard")).to_have_attribute("href", f"/round/{code}/")
    link(hole, "Next hole").click()
    hole.shows_deal("Hole 2 of 3")

    hole.draw_out()
    strokes = len(hole.cards()) - 1
    hole.go_offline()
    hole.ending.get_by_role("button", name="Hand in").click()
    expect(hole.notice).to_contain_text("once you are back online")
    hole.go_online()
    expect(hole.ending).to_contain_text(f"Handed in for {strokes} strokes.")
    expect(hole.notice).to_be_empty()


def test_a_hole_handed_in_untouched_ends_in_both_tabs(board):
    code = board.ask("round", rules="classic", holes=1)["round"]
    board.visit(f"/round/{code}/play/")
    tabs = [board, board.second_tab(f"/round/{code}/play/")]
    tabs[1].page.get_by_role("button", name="Hand in").click()
    tabs[1].button("Hand in").click()
    for tab in tabs:
        expect(link(tab, "Scorecard")).to_be_visible()
        expect(link(tab, "Next hole")).to_have_count(0)


def test_the_strip_follows_other_players_quietly_even_after_a_drop(board, site):
    code = board.ask("round", rules="classic", holes=3)["round"]
    board.visit(f"/round/{code}/play/")
    board.wire("cut()")
    board.until("wire.opened === 2")

    friend, name = Player(site), "<img src=x>"
    friend.post("/api/name/", {"name": name})
    row = board.page.locator(".strip li", has_text=name)
    with friend.socket() as socket:
        socket.ask("join", round=code)
        socket.ask("tee", round=code)
        expect(row).to_contain_text("here, Hole 1, 35 left")
    expect(row).to_contain_text("away")
    assert row.evaluate("li => li.closest('[aria-live], [role=status], [role=log]')") is None


def test_only_one_draw_at_a_time_is_unseen_and_a_wrong_guess_at_it_comes_back(daily, tab):
    theirs = tab.ask("daily", rules="classic")["board"]
    drawn = tab.ask("draw", game=theirs["game"], version=0)["board"]["waste"]
    exposed = [column[-1] for column in theirs["columns"]]
    misfit = next(card for card in exposed if abs(rank_of(card) - rank_of(drawn)) != 1)

    daily.wire("hold()")
    daily.press("Space", "Space", "Space")
    daily.shows(stock=15, moves=1)
    expect(daily.notice).to_contain_text("has to turn over first")
    expect(daily.page.locator(".waste .card-back")).to_be_visible()
    daily.key_in(misfit)
    daily.shows(moves=2)
    daily.wire("release()")
    daily.shows(waste=drawn, moves=1)
    expect(daily.page.locator('.notice-line[data-tone="refusal"]')).to_contain_text(".")


def test_offline_a_daily_says_what_needs_the_server_until_it_is_back(warm_page):
    daily = Board(warm_page(**PHONE, **CALM), DAILY, hasPlayed=True)
    daily.go_offline()
    daily.press("h")
    expect(daily.notice).to_contain_text("needs the server")
    daily.go_online()
    expect(daily.notice).to_be_empty()

    daily.go_offline()
    daily.press("Space")
    expect(daily.notice).to_contain_text("Only the server can turn this card over")
    expect(daily.mark).to_have_text("Offline, 1 game to sync")
    assert daily.page.evaluate(MARK_FITS)
    daily.go_online()
    expect(daily.notice).to_be_empty()

    daily.wire("losesCommands = true")
    daily.press("Space")
    daily.reload()
    daily.shows(moves=2, stock=14)
    daily.shows_deal("Without help")


def test_the_device_that_got_there_second_drops_its_steps(daily):
    daily.wire("losesCommands = true")
    daily.wire("hold()")
    daily.press("Space")
    game = daily.ask("daily", rules="classic")["board"]["game"]
    for version in range(2):
        daily.ask("draw", game=game, version=version)

    daily.wire("cut()")
    expect(daily.notice).to_contain_text("another tab")
    daily.shows(moves=2)
