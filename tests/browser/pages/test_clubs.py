"""A club's pages, with each member in a browser of their own."""

import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.pages import test_access
from tests.browser.pages.dailies import clear, deal_around
from tests.browser.pages.games import named
from tests.browser.pages.scorecards import confirm, join
from tests.browser.pages.test_daily import UNKNOWN_ZONE
from tests.known import known_game
from tests.support.client import Player

check = test_access.check

DAY, HOUR = timedelta(days=1), timedelta(hours=1)
WEEK_SHOWN = """rows => rows.map((row) => [
    row.querySelector("bdi").textContent,
    ...[...row.querySelectorAll("td")].map((cell) =>
      (cell.querySelector(".strokes, [aria-hidden]") ?? cell).textContent.trim()),
].join("|"))"""


@pytest.fixture
def monday(course):
    deal_around(course, course.noon.date())
    return course.noon


@pytest.fixture
def ann(course, monday):
    return named(course, "Ann")


@pytest.fixture
def code(ann):
    return command(ann, "club", name="The Lovelaces")["club"]


@pytest.fixture
def member(course, code):
    def add(name, **fields):
        player = named(course, name)
        command(player, "join_club", club=code, **fields)
        return player

    return add


@pytest.fixture
def visit(browse, code):
    def open_club(player, **options):
        options = {"timezone_id": "UTC", "locale": "en-GB", **options}
        page = browse(player, f"/club/{code}/", **options)
        expect(page.locator("#club")).to_be_visible()
        return page

    return open_club


def go_to(site, moment):
    site.set_time(moment)
    deal_around(site, moment.date())


def command(player, kind, **fields):
    with player.socket() as socket:
        return socket.do(kind, **fields)


def clear_cleanly(player, **fields):
    """With one card of the stock to spare."""
    with player.socket() as socket:
        socket.do("daily", rules="classic", **fields)
        socket.move(*known_game()["moves"])


def week(page):
    return page.locator("#week tbody tr").evaluate_all(WEEK_SHOWN)


def test_a_name_starts_a_club_and_its_link_joins_it(course, ann, browse, new_page, check):
    small = {"viewport": test_access.SMALL_PHONE}
    page = browse(ann, "/club/", script=UNKNOWN_ZONE, **small)
    page.get_by_label("Club name").fill("\u2065")
    page.keyboard.press("Enter")
    expect(page.locator("#start-status.error")).not_to_be_empty()
    page.get_by_label("Club name").fill("<b>Family</b>")
    page.keyboard.press("Enter")
    expect(page.get_by_role("img", name="QR code of the link")).to_be_visible()
    expect(page.locator("h1")).to_have_text("<b>Family</b>")
    expect(page.locator("#link-shared")).to_contain_text("works only on this computer")

    friend = new_page(**small)
    friend.goto(page.get_by_label("Link to this club").input_value())
    check(friend)
    assert len(ann.json(f"/api/club/{page.url.split('/')[-2]}/")["week"]["classic"]) == 1
    friend.get_by_label("Your name on the scorecard").fill("<i>Bo</i>")
    friend.keyboard.press("Enter")

    expect(friend.locator("#headline")).to_be_focused()
    expect(friend).to_have_title("<b>Family</b> · Golf Solitaire")
    expect(page.locator("#week bdi")).to_have_text(["Ann", "<i>Bo</i>"])
    page.go_back()
    expect(page.locator("#clubs a")).to_have_text("<b>Family</b> 2 members")


def test_a_week_from_live_results_to_its_winner_and_replays(
    course, monday, ann, code, member, visit, check
):
    bo, _ = member("Bo"), member("W" * 20)
    page = visit(ann, viewport=test_access.SMALL_PHONE, script=test_access.NO_WAY_TO_SHARE)
    clear_cleanly(bo)
    clear(ann)
    expect(page.locator("#today li")).to_have_text(
        ["Bo Cleared, 1 to spare", "Ann You Cleared With help"]
    )
    expect(page.locator("#detail")).to_have_text("2 of 3 have played")
    expect(page.locator("#week a")).to_have_count(0)

    go_to(course, monday + 2 * DAY)
    clear_cleanly(ann)
    expect(page.locator("#today li")).to_have_text(["Ann You Cleared, 1 to spare"])
    assert week(page)[:2] == ["Ann|10*|10|−1|||||19", "Bo|−1|10||||||9 1 to play"]
    page.get_by_role("button", name="Share the table").click()
    text = page.get_by_role("textbox", name="Text to share").input_value()
    missed = "\N{HEAVY MINUS SIGN}"
    assert f"1. Ann · 19\n{missed * 2}⛳\n1. Bo · 9\n⛳{missed}▫️" in text
    assert "/club/" not in text

    go_to(course, monday + 7 * DAY)
    page.reload()
    expect(page.locator("#last-week")).to_contain_text("will be known at 14:00 on Monday")
    go_to(course, monday + 7 * DAY + 2 * HOUR)
    page.reload()
    expect(page.locator("#last-week")).to_have_text("Last week’s winners: Ann and Bo, with 59.")
    page.get_by_role("radio", name="Last week").check()
    for summary in page.locator("main summary").all():
        summary.click()
    expect(page.locator("#winners td")).to_have_text(["Ann and Bo", "59"])
    check(page)
    page.locator("#week tr", has_text="Bo").get_by_role("link", name="Replay").click()
    expect(page).to_have_url(re.compile(r"/replay/\w+/$"))

    command(bo, "leave_club", club=code)
    ann.post("/api/name/", {"name": "דנה"})
    page.goto(f"/club/{code}/")
    page.get_by_role("radio", name="Last week").check()
    page.get_by_role("button", name="Share the table").click()
    text = page.get_by_role("textbox", name="Text to share").input_value()
    assert re.findall(r"1\. (.*) · 59", text) == ["\u2068דנה\u2069", "Former member"]

    for weeks in range(1, 9):
        go_to(course, monday + weeks * 7 * DAY + 3 * HOUR)
        with ann.socket() as socket:
            socket.do("daily", rules="classic")
            socket.move(*["draw"] * 16)
            socket.play_greedily()
    go_to(course, monday + 9 * 7 * DAY + 3 * HOUR)
    page.reload()
    page.get_by_text("Past winners", exact=True).click()
    expect(page.locator("#winners tbody tr")).to_have_count(8)
    page.get_by_role("button", name="Show earlier weeks").click()
    expect(page.locator("#winners tbody tr")).to_have_count(9)


def test_members_have_their_own_day_week_and_language(course, monday, ann, code, visit):
    east, west = "Pacific/Kiritimati", "Etc/GMT+12"
    unnamed = Player(course)
    command(unnamed, "join_club", club=code, zone=west)
    go_to(course, monday + 6 * DAY + 2 * HOUR)
    ahead = visit(ann, timezone_id=east)
    behind = visit(unnamed, timezone_id=west, locale="de")

    clear_cleanly(unnamed, zone=west)

    expect(ahead.locator("#headline")).to_contain_text("Monday")
    expect(behind.locator("#headline")).to_contain_text("Sonntag")
    expect(behind.locator("#today li")).to_have_count(1)
    ahead.get_by_role("radio", name="Last week").check()
    expect(ahead.locator("#week .cleared")).to_have_count(1)
    expect(ahead.locator("#today li")).to_have_count(0)
    # A generated name is worded for each reader.
    for page in (ahead, behind):
        rows = page.request.get(
            f"/api/club/{code}/", headers={"Accept-Language": page.evaluate("navigator.language")}
        ).json()["week"]["classic"]
        assert set(page.locator("#week bdi").all_inner_texts()) == {row["name"] for row in rows}


def test_the_founders_changes_reach_the_members(ann, code, member, visit, axe):
    bo, cy = member("Bo"), member("Cy")
    clear(bo)
    founder, stays, goes = visit(ann), visit(bo), visit(cy)
    for page in (founder, stays):
        page.get_by_text("Club options").click()
    expect(stays.locator("#founder")).to_contain_text("Ann")
    expect(stays.locator("#founders")).to_be_hidden()
    assert axe(founder) == []

    founder.get_by_label("Club name").fill("Cousins")
    founder.keyboard.press("Enter")
    expect(stays.locator("h1")).to_have_text("Cousins")
    founder.get_by_label("Count games with help").check()
    expect(stays.locator("#week .cleared")).to_have_count(1)
    founder.get_by_role("combobox").select_option(label="Cy")
    confirm(founder, "Remove")
    expect(goes.get_by_text("You are no longer in this club.")).to_be_focused()
    confirm(founder, "Replace the link")
    expect(stays).not_to_have_url(re.compile(code))
    expect(stays.locator("#link")).to_have_value(stays.url)
    assert goes.reload().status == 404

    confirm(founder, "Leave the club")
    expect(founder.locator("#out")).to_be_visible()
    confirm(stays, "Delete the club")
    expect(stays.locator("#out")).to_be_visible()
    assert bo.json("/api/clubs/") == {"clubs": []}


def test_a_clubs_round_waits_for_every_member(ann, member, visit):
    bo, cy = member("Bo"), member("Cy")
    starter, last = visit(ann), visit(cy)
    starter.get_by_text("Start a round for the club").click()
    starter.get_by_role("radio", name="1 Par 5").check()
    starter.get_by_role("button", name="Start the round").click()
    starter.wait_for_url("**/round/*/")
    for player in (ann, bo):
        join(player, starter.url.split("/")[-2], hand_in=1)

    expect(starter.locator("#headline")).to_have_text("You share the clubhouse lead")
    expect(starter.locator("#detail")).to_contain_text("Still to join: Cy.")
    last.get_by_role("link", name="Join the round").click()
    last.get_by_role("button", name="Join the round").click()
    expect(last.locator("#detail")).to_contain_text("No need to wait")


def test_handicaps_show_gross_and_net_and_a_program_gets_its_link(ann, member, visit, check):
    member("Bo")
    page = visit(ann, viewport=test_access.SMALL_PHONE)
    page.get_by_text("Club options").click()
    page.get_by_label("Play with handicaps").check()
    expect(page.locator("#strokes-given")).to_contain_text("strokes for the week")
    clear_cleanly(ann)

    given = ann.json(f"/api/club/{page.url.split('/')[-2]}/")["week"]["classic"][0]["allowance"]
    expect(page.locator("#week .you .total")).to_have_text(f"−{given + 1} Gross −1")
    page.get_by_role("button", name="Show the results link").click()
    expect(page.get_by_label("Results link")).to_have_value(re.compile("/api/club-results/"))
    check(page)
