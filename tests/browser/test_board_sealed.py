"""Dailies, holes and practice copies, whose draws need the server."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.board import CALM, PHONE, Board


@pytest.fixture
def daily(board):
    return Board(board.page, f"/daily/{board.ask('watch')['today']}/classic/")


def link(board, name):
    return board.ending.get_by_role("link", name=name)


def test_two_browsers_get_the_same_daily_and_the_ordinary_game_stays(daily, warm_page):
    assert Board(warm_page(**PHONE, **CALM), daily.page.url).cards() == daily.cards()
    assert daily.sent("daily")[0]["zone"]
    daily.click("draw")
    daily.press("n")
    expect(daily.dialog).to_contain_text("This daily is saved")
    daily.button("Choose a deal").click()
    expect(daily.dialog).to_contain_text("Classic deal 2")
    daily.shows(waste="2S", moves=0)


@pytest.mark.parametrize(("action", "yes"), [("restart", "Restart"), ("hint", "hint")])
def test_a_daily_warns_once_before_clean_is_given_up(daily, action, yes):
    daily.shows_deal(r"Coach’s score \d+ *Clean")
    daily.draw_seen()
    for refused in ("undo", action):
        daily.action(refused).click()
        daily.button("Stay clean").click()
        daily.shows(moves=1)
        assert daily.sent(refused) == []

    daily.action(action).click()
    daily.button(yes).click()
    daily.shows_deal("Not clean")
    daily.reload()
    daily.press("Space", "u")
    daily.until("wire.sent.some(command => command.type === 'undo')")
    expect(daily.dialog).to_have_count(0)


def test_a_daily_ends_with_the_cards_left_a_share_text_and_the_leaderboards(daily):
    daily.page.evaluate("void (navigator.share = async ({text}) => { window.shared = text })")
    daily.draw_out()
    expect(daily.ending.get_by_role("heading")).to_have_text(re.compile(r"\d+ cards left"))
    expect(daily.ending).to_contain_text("the coach cleared it")
    page = daily.page.url.removesuffix("classic/")
    assert link(daily, "Leaderboards").evaluate("a => a.href") == f"{page}?rules=classic"
    daily.ending.get_by_role("button", name="Share").click()
    shared = daily.ask("daily", rules="classic")["board"]["daily"]["share"]
    daily.until("window.shared")
    assert daily.page.evaluate("shared") == f"{shared}\n{page}"


def test_a_practice_copy_says_that_it_counts_for_nothing(board):
    board.draw_out()
    copy = board.ask("practice", game=board.ask("open")["board"]["game"], moves=1)["board"]
    practice = board.second_tab(f"/game/{copy['game']}/")
    practice.shows_deal("Counts for nothing")
    practice.shows(waste="3S", moves=1)


def test_an_unknown_game_is_explained(warm_page):
    page = warm_page(**CALM)
    page.goto("/game/" + "x" * 22 + "/")
    expect(page.get_by_role("alert")).to_contain_text("cannot be opened")


def test_a_hole_keeps_its_draws_asks_before_an_early_hand_in_and_leads_on(board):
    code = board.ask("round", rules="classic", holes=3)["round"]
    hole = board.second_tab(f"/round/{code}/play/")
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
    hole.ending.get_by_role("button", name="Hand in").click()
    expect(hole.ending).to_contain_text(f"Handed in for {strokes} strokes.")


def test_a_hole_handed_in_untouched_ends_in_both_tabs(board):
    code = board.ask("round", rules="classic", holes=1)["round"]
    tabs = [board.second_tab(f"/round/{code}/play/") for _ in range(2)]
    tabs[1].page.get_by_role("button", name="Hand in").click()
    tabs[1].button("Hand in").click()
    for tab in tabs:
        expect(link(tab, "Scorecard")).to_be_visible()
        expect(link(tab, "Next hole")).to_have_count(0)


def test_the_strip_follows_other_players_quietly_even_after_a_drop(board, warm_page):
    code = board.ask("round", rules="classic", holes=3)["round"]
    hole = board.second_tab(f"/round/{code}/play/")
    hole.wire("cut()")
    hole.until("wire.opened === 2")

    friend = Board(warm_page(**PHONE, **CALM))
    name = "<img src=x>"
    friend.page.request.get("/api/session/")
    token = friend.page.evaluate("document.cookie.match(/csrftoken=(\\w+)/)[1]")
    friend.page.request.post("/api/name/", data={"name": name}, headers={"X-CSRFToken": token})
    friend.ask("join", round=code)
    friend.page.goto(f"/round/{code}/play/")
    row = hole.page.locator(".strip li", has_text=name)
    expect(row).to_contain_text("here, Hole 1, 35 left")
    friend.page.goto("/faq/")
    expect(row).to_contain_text("away")
    assert row.evaluate("li => li.closest('[aria-live], [role=status], [role=log]')") is None


def test_someone_who_has_not_joined_is_sent_to_the_rounds_page(board, warm_page):
    page = warm_page(**PHONE, **CALM)
    code = board.ask("round", rules="classic", holes=1)["round"]
    page.goto(f"/round/{code}/play/", wait_until="commit")
    expect(page).to_have_url(f"/round/{code}/")


def test_only_one_draw_at_a_time_is_unseen_and_a_wrong_guess_at_it_comes_back(daily, warm_page):
    other = Board(warm_page(**PHONE, **CALM), daily.page.url)
    other.draw_seen()
    drawn = other.waste.get_attribute("data-card")
    misfit = other.page.locator(".column-foot:not(.is-playable) [data-card]").first

    daily.wire("hold()")
    daily.press("Space", "Space", "Space")
    daily.shows(stock=15, moves=1)
    expect(daily.notice).to_contain_text("has to turn over first")
    expect(daily.page.locator(".waste .card-back")).to_be_visible()
    daily.key_in(misfit.get_attribute("data-card"))
    daily.shows(moves=2)
    daily.wire("release()")
    daily.shows(waste=drawn, moves=1)
    expect(daily.page.locator('.notice-line[data-tone="refusal"]')).to_contain_text(".")


def test_offline_a_daily_says_what_needs_the_server_and_its_move_outlives_the_tab(daily):
    address = daily.page.url
    daily.go_offline()
    daily.press("h")
    expect(daily.notice).to_contain_text("needs the server")
    daily.press("Space")
    expect(daily.notice).to_contain_text("Only the server can turn this card over")
    expect(daily.mark).to_have_text("Offline, 1 game to sync")
    context = daily.page.context
    daily.page.close()

    context.set_offline(False)
    daily = Board(context.new_page(), address)
    daily.shows(moves=1, stock=15)
    daily.shows_deal("Clean")


def test_the_tab_that_got_there_second_drops_its_queue(daily):
    other = daily.second_tab(daily.page.url)
    daily.wire("losesCommands = true")
    daily.wire("hold()")
    daily.press("Space")
    other.press("Space")
    expect(other.waste).to_be_visible()
    other.shows(moves=1)
    other.until("wire.received.some(frame => frame.board?.version === 1)")

    daily.wire("cut()")
    expect(daily.notice).to_contain_text("another tab")
    daily.shows(moves=1)
