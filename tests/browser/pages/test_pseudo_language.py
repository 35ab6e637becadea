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
from tests.support.site import SHARED_SITE_START

# Markup inside <noscript>, addresses, codes, and names that are the same in every language.
NOT_WORDS = re.compile(
    r"<[^>]*>|https?://\S+|[0-9A-Z]{4}(-[0-9A-Z]{4})+|Golf Solitaire|\w+ Bot\b|English|UTC|GMT"
)
LATIN_WORD = re.compile("[A-Za-z]{2}")
CONTROLS = "main :is(button, summary, input[type=radio]):visible"
PRESS_NEXT = """(all) => {
  const kind = (control) => [control.id, control.className, control.name, control.value].join();
  window.pressed ??= new Set();
  const control = all.find((control) => !control.disabled && !pressed.has(kind(control)));
  if (!control) return false;
  pressed.add(kind(control));
  if (!control.form || control.type !== "submit") control.click();
  return true;
}"""
STAY_HERE = """navigation.addEventListener("navigate", (event) => {
  if (!event.destination.sameDocument) event.preventDefault();
})"""
SOLVER_MS = 120_000


@pytest.fixture(scope="module")
def pseudo_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("source")
    site = editable_site(folder, clock=True)
    site.set_time(SHARED_SITE_START)
    write_pseudo_catalogue(folder / "locale")
    with site:
        yield site


@pytest.fixture
def player(pseudo_site):
    return Player(pseudo_site)


@pytest.fixture
def escaped():
    """Each text with a Latin word in it, and where it was first seen. Any left fail the test."""
    found = {}
    yield found
    if found:
        pytest.fail("\n".join(f"{path}  {text}" for text, path in found.items()), pytrace=False)


@pytest.fixture
def page(new_page, player, escaped):
    def note(text, path):
        if LATIN_WORD.search(NOT_WORDS.sub("", text)):
            escaped.setdefault(text, path)

    page = new_page(base_url=player.site.url, locale=LANGUAGE, timezone_id="UTC", **CALM)
    page.context.add_cookies(
        [{"name": "golf_player", "value": player.cookie, "url": player.site.url}]
    )
    page.expose_function("reportText", note)
    page.add_init_script(path=Path(__file__).with_name("every_text.js"))
    return page


def settle(page):
    """Until the server has answered everything, and no new text has come for a moment."""
    page.wait_for_function("() => window.hasBeenQuietFor?.(120)", polling=30, timeout=SOLVER_MS)


def visit(page, path, status=200):
    assert page.goto(path).status == status, path
    expect(page.locator("html")).to_have_attribute("lang", LANGUAGE)
    assert page.locator(".languages").count() == 1, f"{path} has no language switch"
    settle(page)


def explore(page, path):
    """Open a page and press each kind of control on it once. It cancels questions, and stays."""
    visit(page, path)
    page.evaluate(STAY_HERE)
    while page.locator(CONTROLS).evaluate_all(PRESS_NEXT):
        settle(page)
        page.keyboard.press("Escape")


def press_each(board, *keys):
    for key in keys:
        board.press(key)
        settle(board.page)
        board.press("Escape")


def press_choice(page, choice):
    page.locator(f"[data-choice={choice}]").dispatch_event("click")
    settle(page)


def test_keeping_the_manifest_and_that_the_walk_notices_a_latin_word(page, player, escaped):
    player.post("/api/replay/", {"game": games.finish_deal(player)["game"]})
    explore(page, "/keep/")
    visit(page, Player(player.site).post("/api/transfer/").json()["url"])
    page.locator("#merge").click()
    expect(page.locator("#done")).to_be_visible()
    manifest = page.request.get(page.locator("[rel=manifest]").get_attribute("href")).json()
    assert manifest["lang"] == LANGUAGE
    assert not LATIN_WORD.search(manifest["description"])

    visit(page, "/offline/")
    page.evaluate("document.body.ariaLabel = 'Καλά and plain'")
    settle(page)
    assert list(escaped) == ["Καλά and plain"]
    escaped.clear()


def test_the_board_its_dialogs_and_its_endings(page):
    board = Board(page, "/deal/2/?beat=500", attached=False)
    board.press(*"1234567", "ArrowRight", "ArrowUp", *"pmur")
    press_each(board, *"hwn?")
    for item in ("settings", "position"):
        page.locator("[data-do=menu]").click()
        page.locator(f"#menu-dialog [data-do={item}]").click()
        settle(page)
        board.press("Escape")
    board.action("new").click()
    page.locator("#deal-number").fill("0")
    press_each(board, "Enter")
    board.action("restart").click()
    board.key_in(*DEAL_2["moves"])
    expect(board.ending).to_be_visible()
    press_choice(page, "share")

    board = Board(page, "/deal/1/?rules=strict", attached=False)
    expect(board.dialog).to_have_count(0)
    board.draw_out()
    settle(page)
    page.context.set_offline(True)
    expect(board.mark).not_to_be_empty()
    press_each(board, *"uuhw")


def test_a_daily_and_a_hole_to_their_ends(page, player):
    board = Board(page, f"/daily/{SHARED_SITE_START.date()}/classic/", attached=False)
    board.draw_seen()
    press_each(board, *"uhw")
    board.draw_out()
    press_choice(page, "share")
    explore(page, "/daily/")

    code = games.play_round(player, holes=3, hand_in=0)
    with Player(player.site).socket() as rival:
        rival.do("join", round=code)
        board = Board(page, f"/round/{code}/play/", attached=False)
        board.draw_seen()
        press_each(board, *"uh")
        page.locator(".controls [data-do=hand-in]").click()
        board.dialog.locator("[value=yes]").click()
        expect(board.ending).to_be_visible()
        press_choice(page, "share")
        explore(page, f"/round/{code}/")


def test_the_lessons(page):
    visit(page, "/learn/")
    for link in page.locator(".lesson-list a").all():
        link.click()
        page.keyboard.type("h12345u uh54321 ")
    settle(page)


def test_a_newcomers_pages_and_errors(page):
    for path in ("/daily/", "/round/", "/club/", "/history/", "/stats/", "/enter/#0"):
        explore(page, path)
    for path in ("/how-to-play/", "/faq/", "/opponents/", "/review/0/", "/game/0/"):
        visit(page, path)
    missing = (
        "nowhere",
        "deal/0",
        "round/0",
        "club/0",
        "replay/0",
        "history/0",
        "watch/0/divot",
        "daily/2999-01-01",
    )
    for path in missing:
        visit(page, f"/{path}/", 404)


def test_a_game_in_the_review_the_history_and_the_puzzles(page, player):
    game = games.finish_deal(player, "1")["game"]
    explore(page, f"/review/{game}/")
    explore(page, page.locator("#moments a").first.get_attribute("href"))
    visit(page, "/history/")
    expect(page.locator("#habits summary").first).to_be_visible(timeout=SOLVER_MS)
    for path in ("/history/", f"/history/{game}/", "/stats/"):
        explore(page, path)
    visit(page, f"/watch/{game}/divot/")
    explore(page, player.post("/api/replay/", {"game": game}).json()["url"])
    visit(page, "/puzzles/")
    page.keyboard.type("1234567 ")
    expect(page.locator("#next")).to_be_visible()


def test_rounds_and_clubs_for_a_member_and_a_stranger(page, player):
    friend = Player(player.site)
    code = games.play_round(player, holes=1, hand_in=1)
    with player.socket() as socket, friend.socket() as friends:
        club = socket.do("club", name="Λέσχη")["club"]
        friends.do("join_club", club=club)
        friends.do("tee", round=friends.do("join", round=code)["round"])
        friends.act("hand_in")
    for each in (player, friend):
        games.finish_daily(each)
    for path in ("/daily/", "/round/", "/club/", "/stats/"):
        visit(page, path)
    for _ in ("member", "stranger"):
        explore(page, f"/round/{code}/")
        explore(page, f"/club/{club}/")
        page.context.clear_cookies()
