from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.pages.games import clear_daily, finish_daily
from tests.support.client import Player

PHONE = {"width": 390, "height": 844}


@pytest.fixture
def leap_year(course, browse):
    """The daily page on a phone, on Friday 31 March 2028."""
    course.set_time(datetime(2028, 3, 31, 12, tzinfo=UTC))
    page = browse(Player(course), "/daily/", viewport=PHONE, timezone_id="Etc/GMT+12")
    expect(page.locator("#months caption")).to_have_text(["March 2028"], timeout=240_000)
    return page


def test_the_calendar_is_one_tab_stop_and_keys_walk_it(leap_year):
    page = leap_year
    page.get_by_role("button", name="Later months").focus()
    for key, date in [
        ("Tab", "2028-03-31"),
        ("ArrowRight", "2028-03-31"),
        ("PageUp", "2028-02-29"),
        ("ArrowRight", "2028-03-01"),
        ("Home", "2028-02-28"),
        ("ArrowUp", "2028-02-21"),
        ("End", "2028-02-27"),
        ("PageUp", "2028-01-27"),
        ("PageUp", "2027-12-27"),
        ("ArrowDown", "2028-01-03"),
    ]:
        page.keyboard.press(key)
        expect(page.locator(":focus")).to_have_attribute("data-date", date)
    page.keyboard.press("Tab")
    expect(page.get_by_role("textbox", name="Your name")).to_be_focused()
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    expect(page).to_have_url("/daily/2028-01-03/")
    expect(page.locator("#past-day")).to_be_visible()


def test_the_calendar_goes_back_one_year(leap_year):
    page = leap_year
    expect(page.get_by_role("button", name="Later months")).to_be_disabled()
    for _ in range(12):
        page.get_by_role("button", name="Earlier months").click()
    expect(page.get_by_role("button", name="Earlier months")).to_be_disabled()
    expect(page.locator("#months caption")).to_have_text(["March 2027"])
    expect(page.locator("#months a")).to_have_text(["31"])

    page.set_viewport_size({"width": 1366, "height": 768})
    expect(page.locator("#months caption")).to_have_text(["March 2027", "April 2027", "May 2027"])


def test_a_day_tells_its_results(course, browse):
    player = Player(course)
    won, stuck = clear_daily(player, "relaxed"), finish_daily(player, "classic")
    course.set_time(course.noon + timedelta(days=1))
    page = browse(player, "/daily/")
    expect(page.locator(f"[data-date='{course.noon.date()}']")).to_have_accessible_name(
        f"{course.noon.day} {course.noon:%B %Y}. "
        f"Classic: {sum(map(len, stuck['columns']))} cards left, {stuck['score']} points. "
        f"Relaxed: Cleared, {won['score']:,} points. A streak day"
    )
    expect(page.get_by_role("link", name="1-day streak")).to_be_visible()
