"""A whole round through the real pages: three browsers, and two servers on one Redis."""

import pytest
from playwright.sync_api import expect

from tests.browser.board import CALM, PHONE, Board
from tests.browser.pages.scorecards import expect_names, join, row, strokes_shown
from tests.support.client import PATIENCE_SECONDS, Player
from tests.support.site import Site


@pytest.fixture
def second(site):
    clock = {"TEST_CLOCK_FILE": site.env["TEST_CLOCK_FILE"]}
    with Site(redis_url=site.redis_url, env=clock) as second:
        yield second


def accept(page, path, name):
    page.goto(path)
    page.get_by_label("Your name on the scorecard").fill(name)
    page.get_by_role("button", name="Join the round").click()
    expect(page.locator("#headline")).to_have_text("Hole 1 of 3")


def player_of(page, site):
    (cookie,) = (each["value"] for each in page.context.cookies() if each["name"] == "golf_player")
    return Player(site, cookie)


def follow_to_board(page, link):
    page.get_by_role("link", name=link).click()
    page.wait_for_url("**/play/")
    return Board(page, page.url)


def finish_hole(board, *, early=False):
    """Returns the strokes that the board showed at the hand-in."""
    if not early:
        board.draw_out()
    strokes = board.page.locator(".column [data-card]").count()
    if early:
        board.page.get_by_role("button", name="Hand in").click()
    (board.dialog if early else board.ending).get_by_role("button", name="Hand in").click()
    board.ending.get_by_role("link", name="Scorecard").click(timeout=PATIENCE_SECONDS * 1000)
    return strokes


def test_three_browsers_on_two_servers_finish_a_round_though_one_drops_out(site, second, new_page):
    ann = new_page(base_url=site.url, **CALM)
    bo = new_page(base_url=second.url, **CALM)
    cy = new_page(base_url=second.url, **CALM, **PHONE)

    ann.goto("/round/")
    ann.get_by_role("radio", name="3 Par 15").check()
    ann.get_by_role("radio", name="Relaxed").check()
    ann.get_by_role("button", name="Start the round").click()
    ann.get_by_role("textbox", name="Your name").fill("Ann")
    ann.get_by_role("button", name="Save name").click()
    path = ann.get_by_label("Link to this round", exact=True).input_value().removeprefix(site.url)
    code = path.split("/")[2]
    accept(bo, path, "Bo")
    accept(cy, path, "Cy")
    expect_names(ann, "Ann", "Bo", "Cy")

    # Cy leaves in the middle of the first hole, and the server that Bo and Cy use crashes.
    board = follow_to_board(cy, "Tee off")
    board.draw_seen()
    board.draw_seen()
    board.shows(stock=14)
    expect(row(ann, "Cy")).to_contain_text("Here · Hole 1, 35 left")
    context = cy.context
    cy.close()
    expect(row(ann, "Cy")).to_contain_text("Away")
    second.kill()
    expect(bo.locator("#trouble")).not_to_be_empty()
    with player_of(ann, site).socket() as socket:
        socket.do("tee", round=code)
        for _ in range(16):
            socket.move("draw")
        socket.play_greedily()
        strokes = {"Ann": socket.act("hand_in")["players"][0]["strokes"], "Bo": [], "Cy": []}
    second.start()
    expect(row(bo, "Ann").locator(".total")).to_have_text(str(strokes["Ann"][0]))
    expect(bo.locator("#trouble")).to_be_empty()

    cy = context.new_page()
    cy.goto(path)
    expect(row(ann, "Cy")).to_contain_text("Here")
    board = follow_to_board(cy, "Continue")
    board.shows(stock=14)
    strokes["Cy"].append(finish_hole(board))
    strokes["Bo"].append(finish_hole(follow_to_board(bo, "Tee off"), early=True))
    pages = {"Ann": ann, "Bo": bo, "Cy": cy}
    # The other two holes are handed in untouched, by socket.
    for name, page in pages.items():
        join(player_of(page, site), code, hand_in=2)
        strokes[name] += [35, 35]

    # Ann and Cy made the same moves on the same deals.
    assert strokes["Ann"] == strokes["Cy"]
    assert strokes["Bo"] == [35, 35, 35]
    bo_place = "Tied 1st" if strokes["Ann"] == strokes["Bo"] else "3rd"
    for page in pages.values():
        expect(page.locator("#scorecard .strokes")).to_have_count(
            12, timeout=PATIENCE_SECONDS * 1000
        )
        assert strokes_shown(page) == {**strokes, "The coach": strokes_shown(ann)["The coach"]}
        for name, place in {"Ann": "Tied 1st", "Cy": "Tied 1st", "Bo": bo_place}.items():
            standing = page.locator("#standings tr", has=page.get_by_text(name, exact=True))
            expect(standing).to_contain_text(place)
    expect(ann.locator("#headline")).to_have_text("You share the win")

    ann.get_by_role("button", name="Rematch").click()
    expect(ann.locator("#headline")).to_have_text("Hole 1 of 3")
    expect(bo.locator("#news")).to_have_text("You are invited to a rematch.")
    bo.get_by_role("button", name="Join the rematch").click()
    cy.get_by_role("link", name="See who is playing").click()
    expect(cy.get_by_role("heading", name="Play with Ann")).to_be_visible()
    expect_names(ann, "Ann", "Bo")
    expect(ann.locator("#detail")).to_contain_text("Still to join: Cy.")
