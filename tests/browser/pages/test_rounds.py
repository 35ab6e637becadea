"""Starting a round, the invitation and the scorecard."""

import json
import re

import pytest
from playwright.sync_api import expect

from game.engine.scoring import PAR_STROKES
from game.features.rounds.model import MOST_PLAYERS
from game.features.rounds.store import round_key
from game.model import lifetimes
from tests.browser.board import CALM, WIRE, Board
from tests.browser.pages.games import named, play_round
from tests.browser.pages.scorecards import confirm, expect_names, join, row
from tests.support.client import Player
from tests.support.stored import redis_of

MARKUP = '"><img src=x id=bad>'
MINUS = "\N{MINUS SIGN}"
SHARE_SHEET = "Navigator.prototype.share = async ({ text }) => { window.shared = text; };"


def seats(player, code):
    with player.socket() as socket:
        return [each["name"] for each in socket.do("join", round=code)["players"]]


def test_the_first_page_states_the_terms_and_lists_unfinished_rounds_first(site, browse):
    player = Player(site)
    page = browse(player, "/round/")
    expect(page.locator(".how")).to_contain_text(f"kept for {lifetimes.ROUND.days} days")
    expect(page.locator(".how")).to_contain_text(f"Par is {PAR_STROKES},")
    page.get_by_text("Players and strokes").click()
    page.get_by_label("The result waits for").select_option("3 players")
    page.get_by_role("button", name="Start the round").dblclick()
    expect(page.get_by_role("heading", level=1)).to_have_text("9 holes of Classic Golf")
    expect(page.locator("#detail")).to_contain_text("Still to join: 2 more players.")
    expect(page.locator("#link-shared")).to_contain_text("works only on this computer")
    play_round(player, holes=1, hand_in=1)
    page.go_back()
    expect(page.locator("#rounds strong")).to_have_text(["9 holes, Classic", "1 hole, Classic"])


def test_an_invitation_joins_nobody_until_join_and_a_bad_name_stops_it(site, browse):
    host = named(site, "Ann")
    code = play_round(host, holes=3, hand_in=0)
    guest = Player(site)
    page = browse(guest, f"/round/{code}/", script=WIRE.read_text(), **CALM)
    title = page.locator('meta[property="og:title"]')
    expect(title).to_have_attribute("content", "Join Ann for 3 holes of Golf Solitaire")
    page.wait_for_function("() => wire.opened")
    page.get_by_label("Your name on the scorecard").fill("x" * 21)
    page.get_by_role("button", name="Join the round").click()
    expect(page.locator("#join-status")).to_contain_text("at most 20 characters")
    assert seats(host, code) == ["Ann"]

    page.get_by_label("Your name on the scorecard").fill("Bo")
    page.keyboard.press("Enter")
    expect_names(page, "Bo", "Ann")
    expect(page.locator("#headline")).to_be_focused()
    assert seats(host, code) == ["Ann", "Bo"]
    page.get_by_role("link", name="Tee off").click()
    expect(page.locator('[data-stat="stock"]')).to_have_text("16")
    page.go_back()
    expect(page.get_by_role("link", name="Continue")).to_be_visible()

    # Back from the scorecard returns to the hole that was handed in, and deals no other.
    board = Board(page, f"/round/{code}/play/")
    page.get_by_role("button", name="Hand in").click()
    board.button("Hand in").click()
    board.ending.get_by_role("link", name="Scorecard").click()
    expect(page.locator("#headline")).to_have_text("Hole 2 of 3")
    page.go_back()
    expect(board.ending).to_be_visible()
    assert [game["hole"]["number"] for game in guest.json("/api/export/")["games"]] == [1]


def test_names_stay_text(site, browse):
    code = play_round(named(site, MARKUP), holes=1, hand_in=1)
    join(named(site, "{{ 7 }} &amp;"), code, hand_in=1)
    guest = named(site, MARKUP)
    page = browse(guest, f"/round/{code}/")
    assert MARKUP in page.title()
    expect(page.locator(".company li")).to_have_text([MARKUP, "{{ 7 }} &amp;"])
    expect(page.get_by_label("Your name on the scorecard")).to_have_value(MARKUP)
    expect(page.locator("#bad")).to_have_count(0)
    join(guest, code, hand_in=1)
    page.reload()
    numbered = re.compile(rf"^{re.escape(MARKUP)} #\d+$")
    expect_names(page, numbered, numbered, "{{ 7 }} &amp;")
    expect(page.locator("#standings").get_by_text(MARKUP)).to_have_count(2)
    expect(page.locator("#bad")).to_have_count(0)


def test_full_expired_and_unknown_rounds_say_which(site, browse):
    player = Player(site)
    code = play_round(Player(site), holes=1, hand_in=0)
    page = browse(player, f"/round/{code}/", script=WIRE.read_text())
    for _ in range(MOST_PLAYERS - 1):
        join(Player(site), code)
    page.get_by_role("button", name="Join the round").click()
    expect(page.locator("#join-status")).to_contain_text("This round is full")
    page.reload()
    expect(page.get_by_role("heading", level=1)).to_have_text("This round is full")

    code = play_round(player, holes=1, hand_in=0)
    page.goto(f"/round/{code}/")
    expect(page.locator("#headline")).to_have_text("Hole 1 of 1")
    redis_of(site).delete(round_key(code, "scorecard"))
    page.evaluate("wire.cut()")
    expect(page.locator("#trouble")).to_contain_text("expired")
    page.reload()
    expect(page.get_by_role("heading", level=1)).to_have_text("This round has expired")
    page.goto(f"/round/{code[::-1]}/")
    expect(page.get_by_role("heading", level=1)).to_have_text("Round not found")


def test_live_updates_keep_the_focus_and_say_nothing(site, browse):
    host = named(site, "Ann")
    code = play_round(host, holes=3, hand_in=1)
    page = browse(host, f"/round/{code}/")
    page.get_by_role("textbox", name="Your name").fill("Annab")
    page.get_by_role("link", name="Review hole 1").focus()
    join(named(site, "Bo"), code, hand_in=2)
    expect(row(page, "Bo").locator(".total")).to_have_text("70")
    expect(row(page, "The coach").locator(".strokes")).to_have_count(1, timeout=240_000)
    expect(page.get_by_role("link", name="Review hole 1")).to_be_focused()
    expect(page.get_by_role("textbox", name="Your name")).to_have_value("Annab")
    assert not any(page.locator("[role=status], [aria-live]").all_text_contents())


def test_the_starter_removes_an_idler_and_a_late_joiner_cannot_undo_the_win(site, browse):
    host, sam, idler, peeker = (named(site, name) for name in ("Sam", "Sam", "Idle", "Peek"))
    code = play_round(host, holes=1, hand_in=0)
    with host.socket() as socket:
        socket.do("tee", round=code)
        socket.play_greedily()
        socket.act("hand_in")
    for player, holes in ((sam, 0), (idler, 0), (peeker, 0), (sam, 1)):
        join(player, code, hand_in=holes)
    peeker.post("/api/erase/")
    page, idle = browse(host, f"/round/{code}/"), browse(idler, f"/round/{code}/")
    expect(page.locator("#headline")).to_have_text("You lead in the clubhouse")
    expect(page.locator("#detail")).to_contain_text("Still to finish: Idle.")
    expect(idle.locator("#round")).to_be_visible()

    page.get_by_text("Round options").click()
    page.get_by_role("combobox").select_option(label="Idle")
    confirm(page, "Remove")
    expect(idle.locator("#out")).to_be_visible()
    join(named(site, "Late"), code)

    numbered = re.compile(r"Sam #\d+")
    expect_names(page, numbered, numbered, "Removed player", "Player who left", "Late")
    expect(page.locator("#headline")).to_have_text("You win the round")
    expect(row(page, "Late")).to_contain_text("Outside the result")
    confirm(page, "Close the round")
    expect(page.locator("#invite")).to_be_hidden()
    assert "This round is closed" in Player(site).get(f"/round/{code}/").text


def test_a_round_played_alone_is_shared_has_no_standings_and_leads_to_another(site, browse):
    player = Player(site)
    link = f"{site.url}/round/{play_round(player, holes=1, hand_in=1)}/"
    page = browse(player, link, script=SHARE_SHEET)
    page.get_by_role("button", name="Share link").click()
    assert page.evaluate("shared") == f"Join me for 1 hole of Classic Golf Solitaire.\n{link}"
    page.get_by_role("button", name="Share result").click()
    assert "Total 35, 30 over par" in page.evaluate("shared")
    assert page.evaluate("shared").endswith(link)

    expect(page.locator("#detail")).to_contain_text("You went round in 35, 30 over par.")
    expect(page.locator("#standings")).to_be_hidden()
    page.get_by_role("button", name="Another round").click()
    expect(page.get_by_role("link", name="Tee off")).to_be_visible()


@pytest.fixture
def show_scores(site, browse):
    """A round's deals are secret, so chosen strokes are put in a frame that the server sent."""
    player = named(site, "Ann")
    code = play_round(player, holes=18, hand_in=0)
    with player.socket() as socket:
        frame = socket.do("join", round=code)
    page = browse(player, f"/round/{code}/", script=WIRE.read_text())
    expect(row(page, "Ann")).to_contain_text("Hole 1")

    def show(strokes):
        you = {**frame["players"][0], "strokes": strokes, "total": sum(strokes)}
        page.evaluate(
            "data => wire.socket.dispatchEvent(new MessageEvent('message', { data }))",
            json.dumps({**frame, "re": None, "players": [you]}),
        )
        return page

    return show


def test_the_card_adds_up_and_each_kind_of_score_has_its_own_shape_and_words(show_scores):
    page = show_scores([4, 5, 9, -2, 5, 5, 5, 5, 5, 0, 12])
    expect(row(page, "Ann").locator(".half, .total")).to_have_text(["41", "12", "53"])
    expect(row(page, "Ann").locator(".to-par .visually-hidden")).to_have_text("2 under par")
    expect(page.locator(".pars :is(.half, .total)")).to_have_text(["45", "45", "90"])
    running = ["-1", "-1", "+3", *["-4"] * 6, "-9", "-2"]
    expect(page.locator(".running [aria-hidden]")).to_have_text(
        [text.replace("-", MINUS) for text in running]
    )

    page = show_scores([4, 5, 6, -2])
    words = ["birdie, 1 under par", "par", "bogey, 1 over par", "cleared, 7 under par"]
    expect(page.locator(".strokes + .visually-hidden")).to_have_text([f", {w}" for w in words])
    page.emulate_media(forced_colors="active")
    shapes = page.locator("#scorecard .strokes").evaluate_all(
        "all => all.map(getComputedStyle).map((mark) => mark.borderStyle + mark.borderRadius)"
    )
    assert len(set(shapes)) == 4
