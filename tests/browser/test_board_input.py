"""Taps, drags and keys."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.board import CALM, DEAL_2, PHONE, Board, Finger

# Column 6 then ends 6C KS 9S and column 4 JC 7S 8H: the 8 and the 7 can go one after the other.
UP_TO_A_RUN = ["draw", "draw", "9S"]
IGNORED = "A double click or tap counts once."


@pytest.fixture
def phone(warm_page):
    return Board(warm_page(**PHONE, **CALM), hasPlayed=True)


def drag_by_mouse(board, card, to=None, release=True):
    mouse = board.page.mouse
    mouse.move(*board.centre(board.card(card)))
    mouse.down()
    mouse.move(*(to or board.centre(board.page.locator(".waste"))), steps=3)
    if release:
        mouse.up()


def devtools(board):
    return board.page.context.new_cdp_session(board.page)


def moment(board, second):
    """Events carry their own times, which a busy machine cannot stretch."""
    return board.page.evaluate("window.inputBegan ??= Date.now()") / 1000 + second


def tap_at(board, spot, *seconds):
    session = devtools(board)
    for second in seconds:
        for kind, points in (("touchStart", [{"x": spot[0], "y": spot[1]}]), ("touchEnd", [])):
            event = {"type": kind, "touchPoints": points, "timestamp": moment(board, second)}
            session.send("Input.dispatchTouchEvent", event)


def click_at(board, spot, second, count=1, slip=0):
    """`count` is 2 for what the system takes as the second half of a double click."""
    session = devtools(board)
    click = {
        "x": spot[0],
        "button": "left",
        "clickCount": count,
        "timestamp": moment(board, second),
    }
    for kind, up in (("mousePressed", 0), ("mouseMoved", slip), ("mouseReleased", slip)):
        session.send("Input.dispatchMouseEvent", click | {"type": kind, "y": spot[1] - up})


def test_a_game_is_won_by_tap_with_the_cards_in_motion(warm_page):
    board = Board(warm_page(**PHONE))
    board.still()
    board.skip_through(*DEAL_2["moves"][:-11])
    board.still()
    for number, move in enumerate(DEAL_2["moves"][-11:]):
        tap_at(board, board.centre(board.target(move)), number * 0.2)
        board.shows(moves=len(DEAL_2["moves"]) - 10 + number)
    board.shows(status="won", score=DEAL_2["score"])
    expect(board.page.locator(".celebration")).to_be_attached()


def test_a_game_is_won_by_tab_arrows_and_enter_with_shortcuts_off(warm_page):
    board = Board(warm_page(**CALM), shortcuts=False)
    focused = board.page.locator(":focus")
    while not (focused.count() and "Column 1" in (focused.get_attribute("aria-label") or "")):
        board.press("Tab")
    at, columns = 1, board.columns()
    for move in DEAL_2["moves"]:
        wanted = columns.get(move, 8)
        board.press(*["ArrowRight" if wanted > at else "ArrowLeft"] * abs(wanted - at), "Enter")
        at = wanted
    board.shows(status="won", score=DEAL_2["score"])
    expect(board.ending).to_be_focused()


def test_a_game_is_won_by_dragging_with_finger_and_mouse(phone):
    finger, waste = Finger(phone.page), phone.centre(phone.page.locator(".waste"))
    for number, move in enumerate(DEAL_2["moves"][:12]):
        if number % 2 or move == "draw":
            finger.drag(phone.centre(phone.target(move)), waste)
        else:
            drag_by_mouse(phone, move)
        phone.shows(moves=number + 1)
    phone.skip_through(*DEAL_2["moves"][12:-1])
    finger.drag(phone.centre(phone.target(DEAL_2["moves"][-1])), waste)
    phone.shows(status="won", score=DEAL_2["score"])


def test_each_ruleset_has_its_own_way_with_kings(board):
    board.key_in(*UP_TO_A_RUN, "draw", "draw", "AC", "KS")
    expect(board.notice).to_contain_text("In Classic, Ace and King are not neighbours")

    relaxed = Board(board.page, "/deal/2/?rules=relaxed", attached=False)
    relaxed.button("Play it").click()
    relaxed.key_in(*UP_TO_A_RUN, "draw", "draw", "AC", "KS")
    relaxed.shows(waste="KS")

    strict = Board(board.page, "/deal/2/?rules=strict", attached=False)
    strict.button("Play it").click()
    strict.key_in("AC", *["draw"] * 11, "QH")
    expect(strict.notice).to_contain_text("In Strict, nothing plays on a King")
    strict.settled()
    assert strict.stats("strict")["played"] == 1


def test_a_card_is_played_by_a_pen_a_slipping_click_a_screen_reader_and_an_azerty_key(board):
    def drag_by_pen():
        start, end = board.centre(board.card("AC")), board.centre(board.waste)
        for kind, (x, y) in (("Pressed", start), ("Moved", end), ("Released", end)):
            event = {"type": f"mouse{kind}", "x": x, "y": y, "button": "left", "pointerType": "pen"}
            session.send("Input.dispatchMouseEvent", event)

    session = devtools(board)
    column = board.page.get_by_role("button", name="Column 3: Ace of clubs, playable")
    top_row_key = {"type": "keyDown", "key": '"', "code": "Digit3"}
    for play in (
        drag_by_pen,
        lambda: click_at(board, board.centre(board.card("AC")), 0, slip=20),
        lambda: column.dispatch_event("click"),
        lambda: session.send("Input.dispatchKeyEvent", top_row_key),
    ):
        play()
        board.shows(waste="AC")
        board.press("u")
        board.shows(waste="2S")


def test_an_illegal_card_shakes_returns_and_is_explained(warm_page):
    board = Board(warm_page())
    board.still()
    home = board.card("9S").bounding_box()
    drag_by_mouse(board, "9S")
    expect(board.notice).to_have_text("9 does not go on 2. Playable now: Ace.")
    expect(board.card("9S")).to_have_class(re.compile("is-shaking"))
    board.until("document.getAnimations().length === 0")
    assert board.card("9S").bounding_box() == home
    board.shows(moves=0)


def test_a_covered_card_does_not_play(board):
    board.card("QH").click(position={"x": 10, "y": 10})
    expect(board.notice).to_contain_text("Still covered: Queen of hearts")
    board.shows(moves=0)


def test_a_drag_that_is_cancelled_or_goes_elsewhere_returns_the_card(phone):
    finger, home = Finger(phone.page), phone.card("AC").bounding_box()
    x, y = phone.centre(phone.card("AC"))
    finger.drag((x, y), phone.centre(phone.waste), finish="Cancel")
    finger.drag((x, y), (x, y - 90))
    drag_by_mouse(phone, "AC", release=False)
    phone.press("Escape")
    phone.page.mouse.up()
    assert phone.card("AC").bounding_box() == home
    phone.shows(moves=0)


def test_dragging_the_table_scrolls_and_dragging_a_card_does_not(warm_page):
    board = Board(warm_page(**PHONE | {"viewport": {"width": 320, "height": 360}}, **CALM))
    finger = Finger(board.page)
    x, y = board.centre(board.card("AC"))
    finger.drag((x, y), (x, y - 100))
    assert board.page.evaluate("scrollY") == 0
    finger.drag((12, 345), (12, 200))
    board.until("scrollY > 0")


def test_five_taps_a_second_all_count_and_a_bounce_is_seen_to_be_ignored(phone):
    tap_at(phone, phone.centre(phone.action("draw")), 0, 0.2)
    phone.shows(moves=2)
    phone.key_in("9S")
    phone.settled()
    run = phone.centre(phone.card("8H"))
    tap_at(phone, run, 1, 1.09)
    expect(phone.notice).to_have_text(IGNORED)
    phone.shows(waste="8H")
    tap_at(phone, run, 1.2)
    phone.shows(waste="7S")
    expect(phone.notice).not_to_have_text(IGNORED)

    tap_at(phone, phone.centre(phone.action("draw")), 2, 2.09, 2.2, 2.4, 2.6, 2.8)
    phone.settled()
    phone.shows(stock=9)


def test_a_mouse_goes_by_the_systems_idea_of_a_double_click(board):
    stock = board.centre(board.action("draw"))
    click_at(board, stock, 0)
    click_at(board, stock, 0.9, count=2)
    expect(board.notice).to_have_text(IGNORED)
    board.shows(stock=15)
    click_at(board, stock, 2)
    click_at(board, stock, 2.05)
    board.shows(stock=13)


def test_a_card_goes_home_when_the_release_of_its_drag_is_lost(board):
    home = board.card("AC").bounding_box()
    drag_by_mouse(board, "AC", release=False)
    assert board.card("AC").bounding_box() != home
    x, y = board.centre(board.waste)
    with_no_button = {"type": "mouseMoved", "x": x + 5, "y": y, "buttons": 0}
    devtools(board).send("Input.dispatchMouseEvent", with_no_button)
    expect(board.page.locator(".is-dragged")).to_have_count(0)
    assert board.card("AC").bounding_box() == home
    board.page.mouse.up()
    board.shows(moves=0)


def test_overlapping_thumbs_both_count(phone):
    finger = Finger(phone.page)
    finger.send("Start", phone.centre(phone.card("AC")), phone.centre(phone.action("draw")))
    finger.send("End")
    phone.shows(moves=2)


@pytest.mark.parametrize("by_mouse", [False, True])
def test_a_double_tap_presses_nothing_that_its_first_half_put_under_the_finger(phone, by_mouse):
    """What New deal covers depends on the screen, so here it covers everything."""

    def press(spot, second, count=1):
        return click_at(phone, spot, second, count) if by_mouse else tap_at(phone, spot, second)

    new_deal = phone.ending.get_by_role("button", name="New deal", include_hidden=True)
    phone.skip_through(*DEAL_2["moves"][:-1])
    last = phone.centre(phone.card(DEAL_2["moves"][-1]))
    stock = phone.centre(phone.action("draw"))
    press(last, 0)
    expect(phone.ending).to_be_visible()
    phone.settled()
    new_deal.evaluate("button => { button.style.cssText = 'position: fixed; inset: 0' }")
    press(last, 0.2, count=2)
    expect(phone.notice).to_have_text(IGNORED)
    phone.shows(status="won")

    press(stock, 1)
    phone.shows(moves=0)
    press(stock, 1.2, count=2)
    phone.shows(moves=0)
    press(stock, 1.6)
    phone.shows(moves=1)


def test_shortcuts_ignore_caps_lock_and_leave_the_browsers_alone(board):
    board.press("3", "Control+u", "Alt+u", "Meta+u")
    board.shows(moves=1)
    board.press("U")
    board.shows(moves=0)
    board.press("R", "M")
    board.shows(moves=1)
    expect(board.notice).to_have_text("Sound off.")
    board.press("?")
    expect(board.dialog).to_contain_text("Rules and keys")
    board.press("u", "Escape")
    board.shows(moves=1)


def test_holding_a_key_draws_one_card(board):
    board.action("draw").focus()
    for key, left in (("Space", 15), ("Enter", 14)):
        for _ in range(5):
            board.page.keyboard.down(key)
        board.page.keyboard.up(key)
        board.settled()
        board.shows(stock=left)


def test_space_draws_after_a_click_but_presses_a_button_reached_by_tab(board):
    board.key_in("draw", "draw")
    board.action("undo").click()
    board.press("Space")
    board.shows(moves=2)
    board.press("Tab")
    board.action("undo").focus()
    board.press("Space")
    board.shows(moves=1)


def test_shortcuts_can_be_switched_off(board):
    board.menu("Settings")
    board.page.get_by_label("Single-key shortcuts").uncheck()
    board.press("Escape")
    board.reload()
    board.press("3", "Space", "n", "?")
    board.click("draw")
    board.settled()
    board.shows(waste="3S", moves=1)


def test_after_a_command_space_draws_and_does_not_repeat_it(board):
    for name in ("restart", "undo"):
        board.key_in("AC")
        board.press("Tab")
        board.action(name).focus()
        board.press("Enter")
        board.shows(moves=0)
        board.press("3", "Space")
        board.shows(moves=2)
        board.press("u", "u")
        board.shows(moves=0)

    board.action("new").focus()
    board.press("Enter")
    expect(board.dialog).to_be_visible()
    board.press("Enter")
    expect(board.page).to_have_url("/")
    board.press("Space")
    board.shows(moves=1)
    expect(board.dialog).to_have_count(0)
