import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.pages.dailies import PHONE, clear, deal_around, loaded
from tests.browser.pages.games import finish_daily, named
from tests.browser.pages.test_access import SIDEWAYS, SMALL_TARGETS
from tests.support.client import Player

DAY, HOUR = timedelta(days=1), timedelta(hours=1)
UNKNOWN_ZONE = """
const options = Intl.DateTimeFormat.prototype.resolvedOptions;
Intl.DateTimeFormat.prototype.resolvedOptions = function () {
  return { ...options.call(this), timeZone: "Mars/Olympus" };
};"""


@pytest.fixture
def today(course):
    deal_around(course, course.noon.date())
    return course.noon.date()


@pytest.fixture
def visit(browse, today):
    return lambda player, path="/daily/", **options: loaded(
        browse(player, path, **{"timezone_id": "UTC", "locale": "en-GB", **options})
    )


def leaders(page):
    return page.locator("#leaders bdi")


def test_a_phones_first_screen_has_one_play_button_and_then_the_result(course, visit, today, axe):
    player = Player(course)
    page = visit(player, viewport=PHONE)
    play = page.locator("main").get_by_role("link", name="Play")
    expect(play).to_be_in_viewport(ratio=1)
    expect(play).to_have_attribute("href", f"/daily/{today}/classic/")
    expect(page.locator("#difficulty")).to_have_text("Medium")
    expect(page.locator("#leaders .computer")).to_have_count(6, timeout=30_000)
    expect(page.locator("#leaders tr").first).to_contain_text("Computer")
    expect(page.locator("main :is(#share, #boards, #clubs):visible")).to_have_count(0)
    assert axe(page) == []

    with player.socket() as socket:
        socket.do("club", name="The Lovelaces")
    left = sum(map(len, finish_daily(player)["columns"]))

    expect(page.locator("#headline")).to_have_text(f"{left} cards left")
    expect(page.locator("#days-played, #days-in-all")).to_have_text(["1 day", "1"])
    expect(page.locator("#details")).to_have_text(
        re.compile(r"^You beat \w+ of the six computers.$")
    )
    for part in ("#share", "#countdown", "#calendar", "#clubs h3", "#clubs li"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert not re.search(r"\bpar\b", page.locator("main").text_content(), re.IGNORECASE)
    assert page.locator("main").bounding_box()["height"] < 2 * PHONE["height"]

    expect(page.locator("#leaders a")).to_have_count(0)
    course.set_time(course.noon + 3 * DAY)
    page.goto(f"/daily/{today}/")
    page.get_by_role("link", name="Watch Divot Bot").click()
    expect(page.locator("h1")).to_contain_text("Divot Bot")


def test_the_page_catches_up_after_an_outage_and_remembers_its_choices(course, visit, today):
    page = visit(Player(course))
    page.context.set_offline(True)
    expect(page.locator("#trouble")).to_contain_text("connection is lost")
    finish_daily(named(course, "Ada"))
    page.context.set_offline(False)
    expect(leaders(page)).to_have_text(["Ada"])
    expect(page.locator("#trouble")).to_be_empty()

    clear(Player(course), "relaxed")
    page.get_by_role("radio", name="Relaxed").check()
    page.get_by_role("radio", name="Without help").check()

    page.reload()
    expect(page.locator("#play")).to_have_attribute("href", f"/daily/{today}/relaxed/")
    expect(page.get_by_role("radio", name="Without help")).to_be_checked()
    page.goto("/daily/?rules=classic")
    expect(page.locator("#play")).to_have_text("Play Classic")


def test_results_arrive_live_without_taking_focus_or_speaking(course, visit):
    ada, ben = named(course, "Ada"), named(course, "Ben")
    page = visit(ben)
    page.get_by_text("Change your name").click()
    field = page.get_by_role("textbox", name="Your name")
    field.fill("Half a na")
    page.get_by_text("Calendar and past deals").click()
    expect(page.locator("#month .day").first).to_be_visible()
    expect(page.locator("#month")).not_to_have_attribute("aria-busy", "true")
    focused = page.locator("#month [tabindex='0']")
    focused.focus()

    finish_daily(ada)
    expect(leaders(page)).to_have_text(["Ada"])
    expect(focused).to_be_focused()
    clear(ben)

    expect(leaders(page)).to_have_text(["Ben", "Ada"])
    expect(page.locator("#leaders .you bdi")).to_have_text("Ben")
    expect(page.locator("#details")).to_contain_text("Rank 1 of 2 in all games.")
    expect(page.locator("#days-played")).to_have_text("1 day")
    expect(field).to_have_value("Half a na")
    assert "".join(page.locator("main [aria-live]").all_text_contents()) == ""
    page.get_by_role("radio", name="Without help").check()
    expect(leaders(page)).to_have_text(["Ada"])


def test_a_crowd_gets_a_spread_and_it_all_fits_the_smallest_phone(course, visit, axe):
    for _ in range(10):
        finish_daily(Player(course))
    clear(player := named(course, "W" * 20))
    page = visit(player, viewport={"width": 320, "height": 568})

    page.get_by_text("The spread of all 11 results").click()

    leader = page.locator("#leaders .you")
    expect(leader.get_by_role("cell").nth(1)).to_have_accessible_name("Cleared")
    assert leader.locator("th").bounding_box()["width"] > 90
    expect(page.locator("#histogram td")).to_have_text(["0 Coach", "1 You", "10"])
    expect(page.locator("#percentile")).to_contain_text("better than 100%")
    for summary in page.locator(".folds summary").all():
        summary.click()
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme)
        assert axe(page) == []
    assert (page.evaluate(SIDEWAYS), page.evaluate(SMALL_TARGETS)) == (0, [])


def test_a_name_stays_text_and_a_result_is_shared_by_sheet_clipboard_or_box(course, visit, today):
    player, name = Player(course), "<img src=x><b>&amp;"
    text = f"{finish_daily(player)['daily']['share']}\n{course.url}/daily/{today}/?rules=classic"
    page = visit(player, permissions=["clipboard-read", "clipboard-write"])
    page.get_by_text("Change your name").click()
    field = page.get_by_role("textbox", name="Your name")
    field.fill("x" * 21)
    page.get_by_role("button", name="Save name").click()
    expect(page.locator("#name-status")).to_contain_text("at most 20 characters")
    expect(field).to_have_value("x" * 21)

    field.fill(name)
    field.press("Enter")

    expect(page.locator("#name-status")).to_have_text(f"You are now {name}.")
    expect(leaders(page)).to_have_text([name])
    expect(page.locator("main :is(img, b):not(.computer *)")).to_have_count(0)

    def share_after(script):
        page.evaluate(f"() => {{ {script} }}")
        page.locator("#share").click()

    share_after("navigator.share = async (data) => { window.sheet = data; }")
    assert page.evaluate("window.sheet") == {"text": text}
    expect(page.locator("#shared")).not_to_contain_text("Copied")

    share_after("navigator.share = async () => { throw new DOMException('', 'AbortError'); }")
    expect(page.locator("#shared")).not_to_contain_text("Copied")
    expect(page.locator("#shared textarea")).to_have_count(0)

    share_after("navigator.share = undefined")
    expect(page.locator("#shared")).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == text

    share_after("delete Navigator.prototype.clipboard")
    box = page.get_by_role("textbox", name="Text to share")
    expect(box).to_have_value(text)
    expect(box).to_be_focused()
    assert box.evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)") == text


@pytest.mark.parametrize(
    ("zone", "hours_east", "days_wrong"), [("Etc/GMT+12", -12, -400), ("Pacific/Kiritimati", 14, 1)]
)
def test_the_day_turns_at_the_players_midnight_by_the_servers_clock(
    course, today, new_page, zone, hours_east, days_wrong
):
    midnight, tomorrow = course.noon + (12 - hours_east) * HOUR, today + DAY
    page = new_page(base_url=course.url, timezone_id=zone, locale="en-GB")
    player = Player(course)
    page.context.add_cookies([{"name": "golf_player", "value": player.cookie, "url": course.url}])
    page.clock.set_system_time(course.noon + days_wrong * DAY)
    course.set_time(midnight - 2.9 * HOUR)
    page.goto("/daily/")
    expect(page.locator("#countdown")).to_have_text(re.compile(r"^2:5\d:\d\d$"))
    expect(page.locator("#countdown")).not_to_have_text(page.locator("#countdown").inner_text())
    expect(page.locator("#date")).to_have_text(re.compile(f"{today:%A},? {today.day} {today:%B}"))

    course.set_time(midnight)

    expect(page.locator("#news")).to_contain_text(f"{tomorrow.day} {tomorrow:%B %Y} is ready")
    expect(page.locator("#play")).to_have_attribute("href", f"/daily/{tomorrow}/classic/")
    expect(page.locator("#countdown")).to_have_text(re.compile(r"^(23:5\d:\d\d|24:00:00)$"))
    page.get_by_text("Calendar and past deals").click()
    expect(page.locator("#month [aria-current]")).to_have_attribute("data-date", str(tomorrow))
    clear(player, zone=zone)
    expect(page.locator("#days-played")).to_have_text("1 day")
    expect(page.locator("#news")).to_be_empty()


def test_a_dated_page_stays_on_its_day_and_says_whether_it_counts(course, visit, today):
    player = Player(course)
    with player.socket() as socket:
        socket.do("daily", rules="classic")
    # With a zone that the server does not know, the days are UTC's.
    page = visit(player, f"/daily/{today}/", script=UNKNOWN_ZONE)
    expect(page.locator("#other-day")).to_be_hidden()

    course.set_time(course.noon + 12.1 * HOUR)

    expect(page.locator("#other-day")).to_contain_text(re.compile("counts for you until 0?2:00"))
    expect(page.locator("#play")).to_have_attribute("href", f"/daily/{today}/classic/")
    page.get_by_role("radio", name="Relaxed").check()
    expect(page.locator("#other-day")).to_contain_text("This day is over")

    course.set_time(course.noon)
    page.goto(f"/daily/{today + DAY}/")
    expect(page.locator("#other-day")).to_contain_text("once its day begins for you")
    expect(page.locator("#play")).to_be_hidden()
    course.set_time(course.noon + 12 * HOUR)
    expect(page.locator("#play")).to_have_attribute("href", f"/daily/{today + DAY}/relaxed/")
    expect(page.locator("#other-day")).to_be_hidden()
