"""The lessons, as a newcomer takes them. tests/js/lessons.test.js proves their positions."""

import re

from playwright.sync_api import expect

from tests.browser.board import CALM, PHONE

SOLUTIONS = {
    "up-or-down": "6H 7S 6C 5D",
    "turn-back": "6S 7D 8H 9C",
    "when-to-draw": "9D 8C draw 4H 3S",
    "equal-ranks": "TC JD TH 9C",
    "aces-and-kings": "KH draw AS draw JC",
    "look-ahead": "7S 6C 7D 8D 9H TC",
}
SIZES = [(320, 568), (390, 844), (568, 320), (844, 390), (768, 1024), (1024, 768), (1366, 650)]
BOXES = "all => all.map(element => element.getBoundingClientRect().toJSON())"


def target(page, move):
    return page.locator('[data-action="draw"]' if move == "draw" else f'[data-card="{move}"]')


def tap_in(page, moves):
    for move in moves.split():
        # A second tap on one spot is taken for a slip, so use the other side of each new card.
        side = 8 + 24 * (page.locator(".columns [data-card]").count() % 2)
        target(page, move).tap(position={"x": side, "y": 20})
        if move != "draw":
            expect(page.locator(".waste [data-card]")).to_have_attribute("data-card", move)


def test_six_lessons_by_touch_need_no_socket_and_lead_into_a_game(warm_page):
    page = warm_page(**CALM, **PHONE)
    sockets = []
    page.on("websocket", sockets.append)
    page.goto("/learn/")
    *earlier, last = SOLUTIONS.values()
    for moves in earlier:
        tap_in(page, moves)
        page.get_by_role("link", name="Next lesson").tap()
    tap_in(page, last)
    expect(page.get_by_role("link", name=", done")).to_have_count(len(SOLUTIONS))
    page.reload()
    expect(page.get_by_role("link", name=", done")).to_have_count(len(SOLUTIONS))
    tap_in(page, last)
    assert sockets == []

    page.get_by_role("link", name="Play a game").tap()
    expect(page.locator(".columns [data-card]")).to_have_count(35)
    expect(page.locator('.table a[href="/learn/"]:visible')).to_have_count(0)


def test_each_lesson_has_an_address_and_an_unknown_one_starts_at_the_first(warm_page):
    page = warm_page(**CALM)
    page.goto("/learn/#no-such-lesson")
    expect(page.get_by_role("heading", level=1)).to_have_text("Up or down")
    for number, (name, moves) in enumerate(SOLUTIONS.items(), 1):
        page.goto(f"/learn/#{name}")
        expect(page.locator('[aria-current="step"]')).to_have_text(str(number))
        expect(target(page, moves.split()[0])).to_be_visible()
    page.go_back()
    page.reload()
    expect(page.get_by_role("heading", level=1)).to_have_text("Aces and Kings")


def test_a_wrong_move_is_made_explained_and_taken_back(warm_page):
    page = warm_page(**CALM, **PHONE)
    page.goto("/learn/#look-ahead")
    tap_in(page, "7S 8D 9H TC")
    expect(page.locator(".notice-line")).to_contain_text("leaves two cards behind")
    page.get_by_role("button", name="Try again").tap()
    expect(page.locator(".waste [data-card]")).to_have_attribute("data-card", "7S")
    page.get_by_role("button", name="Hint").tap()
    expect(page.locator(".is-hinted [data-card]")).to_have_attribute("data-card", "6C")


def test_a_keyboard_and_a_screen_reader_can_take_a_lesson(warm_page):
    page = warm_page(**CALM)
    page.goto("/learn/#when-to-draw")
    said = page.locator("#announcer")
    cards = page.get_by_role("toolbar", name="Cards")
    expect(cards).to_be_focused()
    expect(cards).to_have_accessible_description(re.compile("When to draw Play every card that"))
    for keys, words in (
        (["3"], "8 does not go on 10."),
        (["Space"], "A card still fitted"),
        (["m"], "Sound off."),
        (["u"], "Waste: 10 of spades. You can play 9 of diamonds in column 5."),
        (["ArrowLeft", "ArrowLeft", "Enter"], "Played 9 of diamonds"),
        (["3"], "No card plays."),
        (["Space", "1"], "Uncovered 3 of spades."),
    ):
        for key in keys:
            page.keyboard.press(key)
        expect(said).to_contain_text(words)
    page.keyboard.press("1")
    onward = page.get_by_role("link", name="Next lesson")
    expect(onward).to_be_focused()
    expect(onward).to_have_accessible_description(
        "Cleared A game has only 16 draws, so check every column before you spend one."
    )
    page.keyboard.press("Enter")
    expect(cards).to_be_focused()
    expect(cards).to_have_accessible_description(re.compile("^Equal ranks"))
    page.keyboard.press("2")
    expect(page.get_by_role("button", name="Try again")).to_be_focused()


def test_the_lessons_open_with_no_connection_after_one_visit_to_the_board(new_page):
    page = new_page(**CALM, **PHONE, service_workers="allow")
    page.goto("/")
    page.wait_for_function("() => navigator.serviceWorker.controller")
    page.context.set_offline(True)
    page.goto("/learn/#turn-back")
    tap_in(page, SOLUTIONS["turn-back"])
    expect(page.get_by_role("link", name="Next lesson")).to_be_visible()


def test_a_lesson_and_its_explanation_fit_every_screen(warm_page):
    page = warm_page(**CALM)
    page.goto("/learn/#aces-and-kings")
    target(page, "JC").click()
    expect(page.get_by_role("button", name="Try again")).to_be_visible()
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        for box in page.eval_on_selector_all(".lesson :is(a, p, button, .card):visible", BOXES):
            room = min(box["left"], box["top"], width - box["right"], height - box["bottom"])
            assert room >= 0, (width, height, box)


def test_axe_finds_nothing_in_a_lesson_a_mistake_or_an_ending(warm_page, axe):
    def check():
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            assert axe(page, colours_only=scheme == "dark") == []

    page = warm_page(**CALM, **PHONE)
    page.goto("/learn/#equal-ranks")
    expect(target(page, "TH")).to_be_visible()
    check()
    tap_in(page, "TH")
    check()
    page.get_by_role("button", name="Try again").tap()
    tap_in(page, SOLUTIONS["equal-ranks"])
    check()
