"""Cards and words stay easy to read, whatever the size, the layout or the browser's own colours."""

import base64
import itertools

import pytest
from playwright.sync_api import expect

from tests.browser.board import CALM, PHONE, Board, Finger

SIZES = [
    (280, 653),
    (320, 568),
    (390, 844),
    (568, 260),
    (568, 320),
    (740, 340),
    (844, 390),
    (768, 1024),
    (1024, 600),
    (1366, 768),
]

CONTRAST_IN_PICTURE = """async png => {
  const picture = new Image();
  picture.src = `data:image/png;base64,${png}`;
  await picture.decode();
  const canvas = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
  canvas.drawImage(picture, 0, 0);
  const { data } = canvas.getImageData(0, 0, picture.width, picture.height);
  const lights = [];
  for (let at = 0; at < data.length; at += 4) {
    const [r, g, b] = [0, 1, 2].map(channel => (data[at + channel] / 255) ** 2.2);
    lights.push(0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05);
  }
  return Math.max(...lights) / Math.min(...lights);
}"""
SMALL_TEXT = """() => [...document.querySelectorAll("body *")].filter(element =>
  element.checkVisibility() && parseFloat(getComputedStyle(element).fontSize) < 12
  && [...element.childNodes].some(node => node.nodeType === Node.TEXT_NODE && node.data.trim())
).map(element => element.textContent)"""
# The text's own box, which may spill out of its element's.
TEXT_BOXES = """all => all.map(element => {
  const range = new Range();
  range.selectNodeContents(element);
  return range.getBoundingClientRect().toJSON();
})"""
BOXES = "all => all.map(element => element.getBoundingClientRect().toJSON())"


def resize(board, size):
    board.page.set_viewport_size({"width": size[0], "height": size[1]})


def overlap(a, b):
    across = min(a["right"], b["right"]) - max(a["left"], b["left"])
    return min(across, min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])) > 0.5


def contrast_in(page, locator):
    expect(locator).to_be_visible()
    picture = page.screenshot(clip=locator.bounding_box())
    return page.evaluate(CONTRAST_IN_PICTURE, base64.b64encode(picture).decode())


@pytest.mark.parametrize(("system", "theme"), [("light", "system"), ("dark", "light")])
@pytest.mark.screenshots
def test_a_browsers_auto_dark_mode_leaves_the_cards_readable(warm_page, system, theme):
    page = warm_page(**CALM, **PHONE)
    page.emulate_media(color_scheme=system)
    page.context.new_cdp_session(page).send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    board = Board(page, theme=theme)
    # Chromium treats small and large drawings differently.
    for size, card in itertools.product([(390, 844), (1024, 1366)], ["4H", "QC", "2S"]):
        resize(board, size)
        assert contrast_in(page, board.card(card).locator(".card-rank").first) > 4.5, (size, card)


@pytest.mark.screenshots
def test_a_dark_contrast_theme_leaves_the_cards_readable(warm_page):
    page = warm_page(**CALM)
    page.emulate_media(forced_colors="active", color_scheme="dark")
    board = Board(page)
    for card in ("4H", "QC", "2S"):
        assert contrast_in(page, board.card(card).locator(".card-rank").first) > 4.5, card


def test_a_buried_card_is_printed_like_an_exposed_one(board):
    look = """card => [card, card.querySelector(".card-face")].map(part => {
      const { backgroundColor, color, opacity, display, filter } = getComputedStyle(part);
      return [backgroundColor, color, opacity, display, filter];
    })"""
    for size in [(390, 844), (1366, 768)]:
        resize(board, size)
        assert board.card("4S").evaluate(look) == board.card("6S").evaluate(look)


def test_a_swipe_from_a_card_that_cannot_be_dragged_scrolls_a_short_window(warm_page):
    page = warm_page(**CALM, **PHONE)
    board = Board(page)
    resize(board, (568, 260))
    for card in (board.card("2D"), board.waste):
        page.evaluate("scrollTo(0, 0)")
        box = card.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + 12
        Finger(page).drag((x, y), (x, y - 70))
        board.until("scrollY > 0")
    board.shows(moves=0)


@pytest.mark.parametrize("left_handed", [False, True])
def test_no_words_run_into_the_cards_or_cover_the_stocks_count(warm_page, left_handed):
    board = Board(warm_page(**CALM), hasPlayed=True, leftHanded=left_handed, tracker=True)
    board.key_in("draw", "draw", "9S", "8H", "7S")
    board.press("2")
    expect(board.notice).to_contain_text("does not go")
    find = board.page.eval_on_selector_all
    for size in SIZES:
        resize(board, size)
        words = find(".chain-label", TEXT_BOXES) + find(".chain-flag, .notice-line", BOXES)
        others = find("[data-card], .stock, .tracker", BOXES)
        assert not any(itertools.starmap(overlap, itertools.product(words, others))), size
        assert all(box["left"] >= 0 and box["right"] <= size[0] for box in words), size


def test_a_notice_of_three_lines_leaves_the_stock_in_sight_on_a_small_phone(board):
    board.notice.evaluate("line => { line.innerText = 'One\\nTwo\\nThree'; }")
    for size in [(320, 568), (360, 640), (390, 664)]:
        resize(board, size)
        stock, notice = board.page.eval_on_selector_all(".stock, .notice-line", BOXES)
        assert not overlap(stock, notice), size


def test_a_hint_outshines_the_focus_and_the_playable_marks(warm_page):
    board = Board(warm_page(**CALM), hasPlayed=True, markPlayable=True)
    board.click("6S")
    board.press("h")
    hinted = board.page.locator(".is-hinted .card")
    expect(hinted).to_be_visible()
    focused = board.page.locator(".column-foot:focus")
    ring = focused.evaluate("""button => {
      const { outlineWidth, outlineStyle, boxShadow } = getComputedStyle(button, "::after");
      return [outlineWidth, outlineStyle, boxShadow];
    }""")
    assert ring == ["2px", "dashed", "none"]
    is_gold = "card => getComputedStyle(card).boxShadow.includes('255, 217, 120')"
    gold = board.page.eval_on_selector_all(".card", f"all => all.filter({is_gold}).length")
    assert (gold, hinted.evaluate(is_gold)) == (1, True)


def test_no_text_is_under_12_px(warm_page):
    board = Board(warm_page(**CALM), tracker=True)

    def small_text():
        found = []
        for size in [(280, 653), (568, 260), (1024, 600)]:
            resize(board, size)
            found += board.page.evaluate(SMALL_TEXT)
        return found

    assert small_text() == []
    for open_dialog in (
        board.action("new").click,
        board.page.get_by_role("button", name="More").click,
        lambda: board.menu("Settings"),
        lambda: board.press("?"),
    ):
        open_dialog()
        expect(board.dialog).to_be_visible()
        assert small_text() == []
        board.press("Escape")
    board.draw_out()
    assert small_text() == []
