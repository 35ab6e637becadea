"""Fit, sound, motion and access."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.board import CALM, DEAL_2, PHONE, Board

SIZES = [(320, 568), (390, 844), (844, 390), (768, 1024), (1366, 650), (1920, 1080)]
ZOOMED_TO_200_PERCENT = (683, 325)

FIXED_PLACES = ".column, .waste, .stock, .controls button, .counters, .scoreboard"
BOXES = "all => all.map(element => element.getBoundingClientRect().toJSON())"
HIDDEN_INDICES = """() => [...document.querySelectorAll("[data-card]")].filter(card =>
  [".card-rank", ".card-suit"].some(part => {
    const { x, width, bottom } = card.querySelector(part).getBoundingClientRect();
    return document.elementFromPoint(x + width / 2, bottom - 1) !== card;
  })).map(card => card.dataset.card)"""
LISTEN = """window.tones = [];
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) {
  window.audio = this.context;
  tones.push(this.frequency.value);
  start.call(this, at);
};"""
WATCH_MOTION = """window.animated = new Set();
const animate = Element.prototype.animate;
Element.prototype.animate = function (frames, timing) {
  for (const frame of [frames].flat()) for (const name in frame) animated.add(name);
  return animate.call(this, frames, timing);
};"""


def boxes(board, selector):
    return board.page.eval_on_selector_all(selector, BOXES)


def assert_fits(board, width, height):
    board.page.set_viewport_size({"width": width, "height": height})
    size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    assert board.page.evaluate(size) == [width, height]
    for box in boxes(
        board, "[data-card], [data-action], [data-stat], .strip, .ending:not([hidden])"
    ):
        assert min(box["left"], box["top"], width - box["right"], height - box["bottom"]) >= 0
    for box in boxes(board, ".table :is(button, a):not([hidden], [hidden] *)"):
        assert min(box["width"], box["height"]) >= 44, (width, height, box)


@pytest.mark.parametrize("extras", [False, True])
def test_the_board_fits_every_screen_with_every_index_in_sight(warm_page, extras):
    board = Board(warm_page(**CALM), hasPlayed=True, tracker=extras, leftHanded=extras)
    for width, height in [*SIZES, ZOOMED_TO_200_PERCENT]:
        assert_fits(board, width, height)
        assert board.page.evaluate(HIDDEN_INDICES) == [], (width, height)
        assert (
            min(box["height"] for box in boxes(board, ".columns .card-rank") if box["width"]) > 12
        )


def test_the_new_deal_dialog_opens_with_its_title_warning_and_button_in_sight(board):
    board.key_in("AC")
    for width, height in [(740, 320), (568, 260), (320, 568)]:
        board.page.set_viewport_size({"width": width, "height": height})
        board.action("new").click()
        expect(board.dialog.get_by_role("heading")).to_be_in_viewport(ratio=1)
        expect(board.dialog.get_by_text("gives it up")).to_be_in_viewport(ratio=1)
        expect(board.dialog.locator("button:focus")).to_be_in_viewport(ratio=1)
        board.button("Share").scroll_into_view_if_needed()
        board.press("Escape")


def test_a_hole_with_its_strip_and_its_ending_fits_every_screen(board):
    code = board.ask("round", rules="classic", holes=18)["round"]
    hole = board.second_tab(f"/round/{code}/play/")
    hole.draw_out()
    for size in SIZES:
        assert_fits(hole, *size)


def test_nothing_moves_as_the_board_arrives_or_the_columns_empty(warm_page):
    page = warm_page(**CALM)

    def places():
        found = []
        for width, height in (SIZES[0], SIZES[2], SIZES[4]):
            page.set_viewport_size({"width": width, "height": height})
            found += page.eval_on_selector_all(FIXED_PLACES, BOXES)
        return found

    page.route("**/main.js", lambda route: route.abort(), times=1)
    page.goto("/deal/2/")
    empty = places()
    board = Board(page)
    assert places() == empty
    board.win()
    board.shows(status="won")
    assert places() == empty


def test_a_card_drawn_before_the_deal_is_painted_shows_its_face_at_once(warm_page):
    page = warm_page(**CALM)
    page.add_init_script("requestAnimationFrame = () => 0")
    page.goto("/deal/2/")
    expect(page.locator(".waste [data-card]")).to_be_attached()
    page.keyboard.press("Space")
    expect(page.locator('.waste [data-card="3S"]:not(:empty)')).to_be_attached()
    assert page.locator(".columns .card:empty").count() > 0


def test_sounds_rise_along_a_chain_release_the_audio_and_can_be_muted_for_good(new_page):
    page = new_page(**CALM)
    page.clock.install()
    page.add_init_script(LISTEN)
    board = Board(page)
    board.key_in("draw", "draw", "9S", "8H", "7S")
    board.until("tones.length === 5")
    first, second, third = page.evaluate("tones")[2:]
    assert first < second < third

    page.clock.fast_forward(3000)
    board.until("audio.state === 'suspended'")
    page.evaluate("audio.onstatechange = () => { window.woke ||= audio.state === 'running' }")
    board.press("Space")
    board.until("tones.length === 6 && window.woke")

    board.press("m")
    board.reload()
    board.press("Space", "m", "u")
    board.until("tones.includes(220)")
    assert page.evaluate("tones") == [220], "the draw was silent and only the undo was heard"


@pytest.mark.parametrize(
    ("motion", "animated"), [("reduce", set()), ("no-preference", {"transform", "opacity"})]
)
def test_motion_is_only_transforms_and_opacity_and_none_if_reduced(warm_page, motion, animated):
    page = warm_page(**CALM)
    page.emulate_media(reduced_motion=motion)
    page.add_init_script(WATCH_MOTION)
    board = Board(page)
    board.press("1", "3", "Space", "u", "u")
    board.skip_through(*DEAL_2["moves"][:-3])
    board.key_in(*DEAL_2["moves"][-3:])
    expect(board.ending).to_be_visible()
    assert set(page.evaluate("[...animated]")) - {"offset"} == animated
    board.until("!document.querySelector('.celebration, .points, .is-passing, .is-flying')")


def test_a_screen_reader_is_told_each_move_draw_refusal_and_ending(board):
    for key, words in (
        ("3", "Played Ace of clubs for 10. Uncovered Queen of hearts. No card plays."),
        ("Space", "Drew 3 of spades. 15 in the stock. You can play 4 of hearts in column 2."),
        ("1", "6 does not go on 3. Playable now: 4."),
        ("u", "Undone. Waste: Ace of clubs."),
        ("p", "Column 3: Queen of hearts, over 10 of diamonds, Jack of diamonds, King of clubs."),
    ):
        board.press(key)
        expect(board.said).to_contain_text(words)
    board.action("restart").click()
    board.win()
    expect(board.said).to_contain_text(re.compile(rf"Course cleared.*Score {DEAL_2['score']}"))


def test_buried_cards_can_be_read_and_focus_outlives_a_card_and_a_column(board):
    column = board.page.get_by_role("group", name="Column 3")
    expect(column.get_by_role("img", name="King of clubs")).to_be_visible()
    column.get_by_role("button").focus()
    board.press("ArrowUp", "ArrowUp")
    expect(board.said).to_contain_text("10 of diamonds, under 2.")

    board.win()
    expect(board.ending).to_be_focused()
    board.press("u")
    expect(column.get_by_role("button")).to_be_focused()
    ring = "button => getComputedStyle(button, '::after').outlineStyle"
    assert column.get_by_role("button").evaluate(ring) == "solid"


@pytest.mark.parametrize(("theme", "device"), [("light", PHONE), ("dark", {})])
def test_axe_finds_nothing_on_the_board_its_dialogs_or_its_panels(warm_page, axe, theme, device):
    board = Board(warm_page(**CALM, **device), theme=theme, tracker=True, markPlayable=True)
    assert axe(board.page) == []
    board.press("3", "1")
    for open_dialog in (
        board.action("new").click,
        board.page.get_by_role("button", name="More").click,
        lambda: board.menu("Settings"),
        lambda: board.press("?"),
        lambda: board.press("n"),
    ):
        open_dialog()
        expect(board.dialog).to_be_visible()
        assert axe(board.page) == []
        board.press("Escape")
    board.action("pause").click()
    expect(board.page.get_by_role("button", name="Resume").first).to_be_visible()
    assert axe(board.page) == []
    board.press("b")
    board.draw_out()
    assert axe(board.page) == []

    code = board.ask("round", rules="classic", holes=1)["round"]
    hole = board.second_tab(f"/round/{code}/play/")
    expect(hole.page.locator(".strip li")).to_be_visible()
    assert axe(hole.page) == []


def test_the_server_and_the_browser_draw_the_same_cards(page):
    page.goto("/")
    differences = page.evaluate(
        """async () => {
          const { cardElement, cardName, RANKS } = await import("/static/js/lib/cards.js");
          const guide = await (await fetch("/how-to-play/")).text();
          const drawn = new DOMParser().parseFromString(guide, "text/html");
          const find = card => drawn.querySelector(`.card[aria-label="${cardName(card)}"]`);
          const pairs = [...RANKS].flatMap(rank => [..."SHDC"].map(suit => rank + suit))
            .map(card => [cardElement(card), find(card)])
            .filter(([, theirs]) => theirs);
          return pairs.map(([ours, theirs]) => ours.isEqualNode(theirs));
        }"""
    )
    assert len(differences) >= 36
    assert all(differences)


def test_a_long_hint_is_cut_short_only_where_it_does_not_fit(board):
    board.page.set_viewport_size({"width": 1366, "height": 768})
    board.skip_through(*DEAL_2["moves"][:24])
    board.settled()
    read_all = board.notice.get_by_role("button", name="Read all")

    board.press("h")
    expect(board.notice).to_contain_text("This run uncovers the 2 of clubs")
    expect(read_all).to_have_count(0)

    board.notice.evaluate("line => { line.style.fontSize = '2rem' }")
    board.press("h")
    read_all.click()
    expect(board.dialog).to_contain_text("This run uncovers the 2 of clubs")
