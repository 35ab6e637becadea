"""Walk the site in the pseudo-language, and find text that escaped translation."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.board import CALM, DEAL_2, Board
from tests.browser.pages import games
from tests.browser.pages.editable import editable_site
from tests.pages.pseudo import LANGUAGE, write_pseudo_catalogue
from tests.support.client import Player

# Markup inside <noscript>, addresses, and names that are the same in every language.
NOT_WORDS = re.compile(r"<[^>]*>|https?://\S+|Golf Solitaire|English|UTC|GMT")
LATIN_WORD = re.compile("[A-Za-z]{2}")
CONTROLS = "main :is(button, summary, input[type=radio]):visible"


@pytest.fixture(scope="module")
def pseudo_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("source")
    site = editable_site(folder)
    write_pseudo_catalogue(folder / "locale")
    with site:
        yield site


@pytest.fixture
def player(pseudo_site):
    return Player(pseudo_site)


@pytest.fixture
def escaped():
    """Each text with a Latin word in it, and the address where it was first seen."""
    return {}


@pytest.fixture
def page(new_page, player, escaped):
    def note(text, path):
        if LATIN_WORD.search(NOT_WORDS.sub("", text)):
            escaped.setdefault(text, path)

    page = new_page(base_url=player.site.url, locale=LANGUAGE, **CALM)
    page.context.add_cookies(
        [{"name": "golf_player", "value": player.cookie, "url": player.site.url}]
    )
    page.expose_function("reportText", note)
    page.add_init_script(path=Path(__file__).with_name("every_text.js"))
    return page


def settle(page, quiet_ms=300):
    page.wait_for_function("ms => window.hasBeenQuietFor?.(ms)", arg=quiet_ms)


def explore(page, path):
    """Open a page and press each kind of control on it once, cancelling any question."""
    page.goto(path)
    settle(page, 700)
    press_next = """(all) => {
      const kind = (control) => [control.id, control.className, control.name, control.value].join();
      window.pressed ??= new Set();
      const control = all.find((control) => !control.disabled && !pressed.has(kind(control)));
      if (!control) return false;
      pressed.add(kind(control));
      if (!control.form || control.type !== "submit") control.click();
      return true;
    }"""
    address = page.url
    while page.url.startswith(address) and page.locator(CONTROLS).evaluate_all(press_next):
        page.wait_for_timeout(100)
        settle(page)
        page.keyboard.press("Escape")


def assert_none(escaped):
    if escaped:
        pytest.fail("\n".join(f"{path}  {text}" for text, path in escaped.items()), pytrace=False)


def test_the_walk_notices_a_latin_word(page, escaped):
    page.goto("/offline/")
    page.evaluate("document.body.ariaLabel = 'Καλά and plain'")
    settle(page)
    assert list(escaped) == ["Καλά and plain"]


def test_no_text_escapes_on_the_board(page, escaped):
    board = Board(page, attached=False)
    board.press("1", "2", "3", "4", "5", "6", "7", "ArrowUp", "p", "m", "u", "r")
    for key in "hwn?":
        board.press(key)
        settle(page, 700)
        board.press("Escape")
    board.action("restart").click()
    board.key_in(*DEAL_2["moves"])
    expect(board.ending).to_be_visible()
    page.locator("[data-choice=share]").click()
    settle(page)

    board = Board(page, "/deal/1/?rules=strict", attached=False)
    board.draw_out()
    settle(page, 700)
    page.context.set_offline(True)
    expect(board.mark).not_to_be_empty()
    board.press("u", "u", "h", "w")
    settle(page, 700)
    assert_none(escaped)


def test_no_text_escapes_on_a_newcomers_pages(page, escaped):
    for path in ("/learn/", "/daily/", "/round/", "/club/", "/history/", "/puzzles/", "/stats/"):
        explore(page, path)
    for path in ("/how-to-play/", "/faq/", "/transfer/", "/nowhere/", "/deal/0/", "/round/none/"):
        page.goto(path)
        settle(page)
    assert_none(escaped)


def test_no_text_escapes_on_a_regulars_pages(page, player, escaped):
    game = games.finish_deal(player, "1")["game"]
    day = games.finish_daily(player)["date"]
    round_code = games.play_round(player, holes=3, hand_in=1)
    replay = player.post("/api/replay/", {"game": game}).json()["url"]
    with player.socket() as socket:
        club = socket.do("club", name="Λέσχη")["club"]
    for path in (f"/review/{game}/", replay, "/history/", "/stats/", "/daily/", "/round/"):
        explore(page, path)
    for path in (f"/round/{round_code}/", f"/club/{club}/", "/club/"):
        explore(page, path)
    for path in (f"/daily/{day}/classic/", f"/round/{round_code}/play/"):
        Board(page, path, attached=False).press("Space", "u", "h")
        settle(page, 700)
    page.context.clear_cookies()
    for path in (f"/round/{round_code}/", f"/club/{club}/"):
        explore(page, path)
    assert_none(escaped)
