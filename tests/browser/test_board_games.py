"""Choosing a deal, ending it, the coach, and dailies, practice copies and holes on the board."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.board import CALM, DEAL_2, PHONE, Board
from tests.known import ANSWERS

LONGEST_NUMBER = "9" * 20


@pytest.fixture
def board(new_page):
    return Board(new_page(**CALM))


@pytest.fixture
def daily(board):
    return board.second_tab(f"/daily/{board.ask('watch')['today']}/classic/")


def link(board, name):
    return board.ending.get_by_role("link", name=name)


def test_a_first_visit_deals_at_once_with_a_prompt_that_goes_for_good(new_page):
    board = Board(new_page(**CALM), "/")
    assert len(set(board.cards())) == 36
    expect(board.dialog).to_have_count(0)
    expect(board.notice).to_contain_text("one higher or lower")
    board.click("draw")
    board.settled()
    board.action("undo").click()
    board.reload()
    expect(board.notice).to_be_empty()


def test_each_public_name_is_on_one_element_and_only_face_up_cards_are_named(board):
    board.key_in(*DEAL_2["moves"])
    board.shows(status="won")
    expect(board.ending).to_be_visible()
    for name in ("draw", "undo", "redo", "hint", "restart", "new"):
        expect(board.action(name)).to_have_count(1)
    expect(board.page.locator("[data-status]")).to_have_count(1)
    board.shows(score=DEAL_2["score"], moves=len(DEAL_2["moves"]))
    assert board.cards() == [DEAL_2["moves"][-1]]


def test_the_deal_screen_takes_a_number_and_remembers_the_rules(board):
    board.action("new").click()
    board.page.get_by_label("Relaxed").check()
    number = board.page.get_by_label("Deal number")
    for bad in ("0", "-3", "1.5", "nun", LONGEST_NUMBER + "9"):
        number.fill("")
        number.press_sequentially(bad)
        board.press("Enter")
        expect(board.dialog.get_by_role("alert")).to_contain_text("up to 20 digits")
        expect(number).to_have_value(bad)
    number.fill(f" #{int(LONGEST_NUMBER):,} ")
    board.press("Enter")
    board.shows_deal(f"Relaxed Deal {LONGEST_NUMBER}")

    board.reload()
    board.action("new").click()
    address = f"/deal/{LONGEST_NUMBER}/?rules=relaxed"
    expect(board.dialog.get_by_role("link")).to_have_attribute("href", address)
    board.press("Escape", "n")
    expect(board.page.locator(".game")).not_to_contain_text(LONGEST_NUMBER)
    board.shows_deal("Relaxed")


def test_a_game_in_progress_is_not_replaced_without_asking(board):
    board.click("AC")
    board.press("n")
    expect(board.dialog).to_contain_text("win streak")
    board.press("Enter")
    board.action("new").click()
    expect(board.dialog).to_contain_text("win streak")
    board.settled()

    board.page.goto("/deal/906/")
    board.button("Keep playing").click()
    expect(board.page).to_have_url("/")
    board.shows(waste="AC")

    board.page.goto("/deal/906/")
    board.button("Play it").click()
    board.shows(waste="5S")
    expect(board.page).to_have_url("/deal/906/")


def test_restart_goes_back_to_the_deal_and_redo_walks_forward(board):
    dealt = board.cards()
    board.key_in(*DEAL_2["moves"][:6])
    board.action("restart").click()
    board.shows(moves=0, score=0, stock=16)
    assert board.cards() == dealt
    board.action("redo").click()
    board.shows(waste=DEAL_2["moves"][0])


def test_the_win_panel_breaks_the_score_down_and_undo_leaves_it(board):
    board.key_in(*DEAL_2["moves"])
    expect(board.ending).to_contain_text("Course cleared")
    cards, chains, stock, score = map(int, board.ending.locator("dd").all_inner_texts())
    assert (cards, stock) == (350, 5 * (16 - DEAL_2["moves"].count("draw")))
    assert cards + chains + stock == score == DEAL_2["score"]
    game = board.ask("open")["board"]["game"]
    expect(link(board, "Review")).to_have_attribute("href", f"/review/{game}/")

    board.action("undo").click()
    board.shows(status="playing")
    expect(board.ending).to_be_hidden()


def test_a_second_win_mentions_the_streak(board):
    for _ in range(2):
        board.action("new").click()
        board.page.get_by_label("Deal number").fill("2")
        board.press("Enter")
        board.settled()
        board.key_in(*DEAL_2["moves"])
        board.shows(status="won")
    expect(board.ending).to_contain_text("Your best score. 2 wins in a row.")


def test_the_stuck_panel_can_be_put_away_and_brought_back(board):
    board.draw_out()
    board.shows(status="stuck")
    expect(board.ending).to_contain_text(f"{len(board.cards()) - 1} cards left")
    board.press("Space")
    expect(board.notice).to_have_text("The stock is empty.")
    board.press("Escape")
    expect(board.ending).to_be_hidden()
    board.press("Enter")
    board.ending.get_by_role("button", name="Undo").click()
    board.shows(status="playing")


def test_a_hint_marks_its_move_and_gives_the_reason_and_the_chance(board):
    position = board.ask("open")["board"]
    hint = board.ask("hint", game=position["game"], version=position["version"])
    board.press("h")
    for place in (board.notice, board.said):
        expect(place).to_contain_text(hint["reason"].rstrip("."))
        expect(place).to_contain_text(f"{hint['win_chance']:.0%}")
    marked = board.page.locator(".is-hinted")
    marked.click()
    board.shows(moves=1, waste="3S" if hint["move"] == "draw" else hint["move"])
    expect(marked).to_have_count(0)


def test_a_hint_for_a_position_already_left_is_not_shown(board):
    board.wire("hold()")
    board.press("h")
    board.until("wire.held.some(frame => JSON.parse(frame).type === 'hint')")
    board.click("draw")
    board.wire("release()")
    board.settled()
    expect(board.page.locator(".is-hinted")).to_have_count(0)
    expect(board.notice).to_be_empty()


def test_hindsight_says_that_it_looks_at_the_stock_and_rewinds_to_a_winnable_position(board):
    board.press(*["Space"] * 16)
    board.press("w")
    expect(board.dialog).to_contain_text("Looking at the stock")
    board.button("Rewind").click()
    board.shows(status="playing")
    board.menu("Can this still be won?")
    expect(board.notice).to_contain_text("Yes. Looking at the stock")


def test_hindsight_owns_up_to_a_deal_that_could_never_be_won(new_page):
    lost = next(a for a in ANSWERS if a["classic"]["best_score"] is None)
    board = Board(new_page(**CALM), f"/deal/{lost['deal']}/")
    board.press("w")
    expect(board.dialog).to_contain_text("could never be won")


def test_winnable_deals_only_is_off_at_first_and_then_remembered(board):
    board.action("new").click()
    expect(board.page.get_by_label("Winnable deals only")).not_to_be_checked()
    board.page.get_by_label("Winnable deals only").check()
    board.button("Deal").click()
    expect(board.page).to_have_url("/")
    board.press("w")
    expect(board.notice).to_contain_text("Yes.")
    board.press("n")
    board.until("wire.sent.filter(command => command.winnable).length === 2")


def test_slow_work_shows_its_progress(board):
    board.wire("hold()")
    push = '{"type":"working","re":null,"command":"c","message":"Shuffling","done":1,"of":4}'
    board.wire(f"held.push('{push}')")
    board.wire("release()")
    expect(board.page.get_by_role("progressbar", name="Shuffling")).to_have_attribute(
        "value", "0.25"
    )


def test_two_browsers_get_the_same_daily_and_the_ordinary_game_stays(board, daily, new_page):
    assert Board(new_page(**CALM), daily.page.url).cards() == daily.cards()
    daily.click("draw")
    daily.press("n")
    expect(daily.dialog).to_contain_text("This daily is saved")
    daily.button("Choose a deal").click()
    expect(daily.dialog).to_contain_text("Classic deal 2")
    board.shows(waste="2S", moves=0)


@pytest.mark.parametrize(
    ("action", "yes"), [("undo", "Undo"), ("restart", "Restart"), ("hint", "hint")]
)
def test_a_daily_warns_once_before_clean_is_given_up(daily, action, yes):
    daily.shows_deal(r"Par \d+ Clean")
    daily.press("Space", "Space")
    daily.action(action).click()
    daily.button("Stay clean").click()
    daily.shows(moves=2)
    assert daily.sent(action) == []

    daily.action(action).click()
    daily.button(yes).click()
    daily.shows_deal("Not clean")
    daily.reload()
    daily.press("Space", "u")
    daily.until("wire.sent.some(command => command.type === 'undo')")
    expect(daily.dialog).to_have_count(0)


def test_a_daily_ends_with_par_a_share_text_and_the_leaderboards(daily):
    daily.page.evaluate("void (navigator.share = async ({text}) => { window.shared = text })")
    daily.draw_out()
    expect(daily.ending).to_contain_text(re.compile(r"\d+ points below par"))
    page = daily.page.url.removesuffix("classic/")
    assert link(daily, "Leaderboards").evaluate("a => a.href") == page
    daily.ending.get_by_role("button", name="Share").click()
    shared = daily.ask("daily", rules="classic")["board"]["daily"]["share"]
    assert daily.page.evaluate("shared") == f"{shared}\n{page}"


def test_a_practice_copy_says_that_it_counts_for_nothing(board):
    board.draw_out()
    copy = board.ask("practice", game=board.ask("open")["board"]["game"], moves=1)["board"]
    practice = board.second_tab(f"/game/{copy['game']}/")
    practice.shows_deal("Counts for nothing")
    practice.shows(waste="3S", moves=1)


def test_an_unknown_game_is_explained(page):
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
    expect(link(hole, "Scorecard")).to_have_attribute("href", f"/round/{code}/")
    link(hole, "Next hole").click()
    hole.shows_deal("Hole 2 of 3")

    hole.draw_out()
    strokes = len(hole.cards()) - 1
    hole.ending.get_by_role("button", name="Hand in").click()
    expect(hole.ending.get_by_role("heading")).to_have_text(f"{strokes} strokes.")


def test_a_hole_handed_in_untouched_ends_in_both_tabs(board):
    code = board.ask("round", rules="classic", holes=1)["round"]
    tabs = [board.second_tab(f"/round/{code}/play/") for _ in range(2)]
    tabs[1].page.get_by_role("button", name="Hand in").click()
    tabs[1].button("Hand in").click()
    for tab in tabs:
        expect(link(tab, "Scorecard")).to_be_visible()
        expect(link(tab, "Next hole")).to_have_count(0)


def test_the_strip_follows_other_players_quietly_even_after_a_drop(board, new_page):
    code = board.ask("round", rules="classic", holes=3)["round"]
    hole = board.second_tab(f"/round/{code}/play/")
    hole.wire("cut()")
    hole.until("wire.opened === 2")

    friend = Board(new_page(**PHONE, **CALM))
    name = "<img src=x>"
    friend.page.goto("/stats/")
    token = friend.page.evaluate("document.cookie.match(/csrftoken=(\\w+)/)[1]")
    friend.page.request.post("/api/name/", data={"name": name}, headers={"X-CSRFToken": token})
    friend.ask("join", round=code)
    friend.page.goto(f"/round/{code}/play/")
    row = hole.page.locator(".strip li", has_text=name)
    expect(row).to_contain_text("here, Hole 1, 35 left")
    friend.page.goto("/faq/")
    expect(row).to_contain_text("away")
    assert row.evaluate("li => li.closest('[aria-live], [role=status], [role=log]')") is None


def test_someone_who_has_not_joined_is_sent_to_the_rounds_page(board, page):
    code = board.ask("round", rules="classic", holes=1)["round"]
    page.goto(f"/round/{code}/play/", wait_until="commit")
    expect(page).to_have_url(f"/round/{code}/")
