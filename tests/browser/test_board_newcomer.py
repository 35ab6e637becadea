"""A first visit, and deals by level."""

from playwright.sync_api import expect

from tests.browser.board import CALM, Board


def deal_again(board):
    before = board.page.locator(".game-facts").inner_text()
    board.press("n")
    expect(board.page.locator(".game-facts")).not_to_have_text(before, use_inner_text=True)


def test_a_newcomer_gets_three_easy_deals_and_then_one_question(warm_page):
    board = Board(warm_page(**CALM), "/")
    level = board.page.locator(".level")
    assert len(set(board.cards())) == 36
    expect(board.dialog).to_have_count(0)
    expect(board.notice).to_contain_text("Clear the columns")
    expect(board.notice.get_by_role("link")).to_have_attribute("href", "/learn/")
    for _ in range(2):
        expect(level).to_have_text("Easy")
        deal_again(board)
    expect(level).to_have_text("Easy")

    board.press("n")
    expect(board.dialog).to_contain_text("What would you like from now on?")
    board.page.get_by_label("Any shuffle", exact=True).check()
    board.button("Deal").click()
    expect(level).to_have_text("Any shuffle")
    deal_again(board)
    level.click()
    expect(board.page.locator(".level-question")).to_be_hidden()


def test_after_an_erase_the_easy_deals_are_counted_afresh(warm_page):
    # An erase leaves only the settings.
    board = Board(warm_page(**CALM), hasPlayed=True, level=None)
    board.action("new").click()
    expect(board.dialog).to_be_visible()
    expect(board.page.locator(".level-question")).to_be_hidden()


def test_help_marks_the_cards_points_at_the_stock_and_fades_out(new_page):
    page = new_page(**CALM)
    page.clock.install()
    board = Board(page)
    board.key_in("AC")
    page.clock.run_for(2500)
    expect(board.page.locator(".stock.is-hinted")).to_be_visible()
    expect(board.notice).to_have_text("No card plays, so draw.")
    for is_helped in (1, 0):
        board.deal_number("2")
        expect(board.page.locator("html[data-coached]")).to_have_count(is_helped)
        expect(board.notice.filter(has_text="Clear the columns")).to_have_count(is_helped)
        expect(board.notice.get_by_role("link")).to_have_count(0)
        board.key_in("AC")
        board.shows(moves=1)


def test_the_level_is_changed_beside_the_deal_number_and_its_deals_work_offline(board):
    level = board.page.locator(".level")
    expect(level).to_have_text("No level")
    level.click()
    board.page.get_by_label("Medium").check()
    board.button("Deal").click()
    expect(level).to_have_text("Medium")
    board.press("w")
    expect(board.notice).to_contain_text("Yes.")

    board.until("JSON.parse(localStorage['golf.deals']).ready['classic.medium'].length")
    board.go_offline()
    ready = board.page.evaluate("JSON.parse(localStorage['golf.deals']).ready['classic.medium']")
    assert ready
    for number in ready:
        board.press("n")
        board.shows_deal(f"Deal {number} *Medium")
    board.press("n")
    expect(board.notice).to_contain_text("No deal of level Medium is ready offline")
    expect(level).to_have_text("Any shuffle")
