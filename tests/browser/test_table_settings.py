"""What each setting does to the table."""

import re

from playwright.sync_api import expect

from tests.browser.board import CALM, DEAL_2, PHONE, Board

CLOCK_OR_SCORE = re.compile(rf"\d:\d\d|\+\d|[Ss]core|\b{DEAL_2['score']}\b")
BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Blocked", "SecurityError"); },
});"""


def has_large_print(board):
    """Whether the rank is over a quarter as tall as its card is wide."""
    card = board.card("8H")
    rank = card.locator(".card-rank").first
    return rank.bounding_box()["height"] > card.bounding_box()["width"] / 4


def test_settings_take_effect_and_are_remembered(board):
    def colours():
        script = "cards => new Set(cards.map(card => getComputedStyle(card).color)).size"
        return board.page.eval_on_selector_all("[data-card]", script)

    def is_stock_on_the_left():
        return board.centre(board.action("draw"))[0] < board.centre(board.waste)[0]

    def is_marked(card):
        return "255, 217, 120" in board.card(card).evaluate("c => getComputedStyle(c).boxShadow")

    assert (colours(), is_stock_on_the_left(), is_marked("AC")) == (2, False, False)
    expect(board.page.locator(".tracker")).to_be_hidden()
    board.menu("Settings")
    for label in ("Dark", "Four-colour", "Left-handed", "Mark playable", "not yet seen"):
        board.dialog.get_by_label(label).check()
    board.reload()

    assert (colours(), is_stock_on_the_left()) == (4, True)
    assert [card for card in board.cards() if is_marked(card)] == ["AC", "AH"]
    expect(board.page.locator("html")).to_have_attribute("data-theme", "dark")
    counts = board.page.locator(".tracker b")
    expect(counts).to_have_text(list("2130202112101"))
    board.click("draw")
    expect(counts).to_have_text(list("2120202112101"))


def test_a_tablet_has_large_print_until_it_is_switched_off(warm_page):
    board = Board(warm_page(**CALM, **PHONE))
    for width, height in [(768, 1024), (1366, 1024)]:
        board.page.set_viewport_size({"width": width, "height": height})
        assert has_large_print(board)
    board.menu("Settings")
    board.dialog.get_by_label("Large print").uncheck()
    board.reload()
    assert not has_large_print(board)


def test_large_print_can_be_chosen_at_any_size(board):
    assert not has_large_print(board)
    board.menu("Settings")
    board.dialog.get_by_label("Large print").check()
    for width, height in [(1366, 768), (3840, 2160)]:
        board.page.set_viewport_size({"width": width, "height": height})
        assert has_large_print(board)


def test_a_phone_says_that_its_cards_always_have_large_print(warm_page):
    board = Board(warm_page(**CALM, **PHONE), largePrint=False)
    assert has_large_print(board)
    board.menu("Settings")
    switch = board.dialog.get_by_label("Always, at this size")
    expect(switch).to_be_checked()
    expect(switch).to_be_disabled()


def test_each_table_has_its_own_cloth_and_back(board, axe):
    page, looks = board.page, []
    for name in ("Links", "Heath", "Parkland"):
        board.menu("Settings")
        board.dialog.get_by_label(name).check()
        board.press("Escape")
        cloth = page.locator(".table").evaluate("t => getComputedStyle(t).backgroundColor")
        back = page.locator(".card-back").evaluate(
            "c => getComputedStyle(c, '::before').background"
        )
        looks.append((cloth, back))
        assert axe(page, colours_only=True) == []
    assert [len(set(values)) for values in zip(*looks, strict=True)] == [3, 3]
    assert all("data:image/svg+xml" in back for _, back in looks), "no back needs a request"


def test_calm_mode_shows_no_clock_or_score_during_a_game_or_after_it(board):
    board.menu("Settings")
    board.dialog.get_by_label("Calm mode").check()
    board.reload()
    table = board.page.locator(".table")
    for moves in (DEAL_2["moves"][:-1], DEAL_2["moves"][-1:]):
        board.skip_through(*moves)
        expect(board.page.locator('[data-stat="moves"]')).to_be_visible()
        expect(table).not_to_contain_text(CLOCK_OR_SCORE, use_inner_text=True)
    expect(board.ending).to_be_visible()
    expect(table).not_to_contain_text(CLOCK_OR_SCORE, use_inner_text=True)
    board.shows(score=DEAL_2["score"])


def test_a_setting_reaches_the_other_tabs(board):
    other = board.second_tab()
    board.menu("Settings")
    board.dialog.get_by_label("Heath").check()
    expect(other.page.locator("html")).to_have_attribute("data-table", "heath")


def test_a_setting_takes_effect_with_storage_blocked(warm_page):
    page = warm_page(**CALM)
    page.add_init_script(BLOCK_STORAGE)
    board = Board(page)
    board.menu("Settings")
    board.dialog.get_by_label("Large print").check()
    assert has_large_print(board)


def test_the_settings_fit_a_phone_without_scrolling(board):
    board.menu("Settings")
    expect(board.dialog.get_by_label("Sound")).to_be_visible()
    for width, height in [(320, 568), (844, 390)]:
        board.page.set_viewport_size({"width": width, "height": height})
        assert board.dialog.evaluate("dialog => dialog.scrollHeight - dialog.clientHeight") == 0
