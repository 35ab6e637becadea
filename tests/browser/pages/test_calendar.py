from datetime import UTC, date, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.pages.dailies import PHONE, clear, deal_around, loaded
from tests.browser.pages.games import finish_daily
from tests.support.client import Player


def test_the_calendar_is_one_tab_stop_that_goes_back_one_year(course, browse):
    player = Player(course)
    course.set_time(datetime(2028, 3, 31, 12, tzinfo=UTC))
    for day in (date(2028, 3, 31), date(2028, 1, 3), date(2027, 4, 2)):
        deal_around(course, day)
    clear(player, date="2027-04-02")
    page = browse(player, "/daily/", viewport=PHONE, timezone_id="Etc/GMT+12")
    page.get_by_text("Calendar and past deals").click()
    expect(page.locator("#month caption")).to_have_text(["March 2028"])
    page.get_by_role("button", name="Later months").focus()
    for key, day in [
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
        expect(page.locator(":focus")).to_have_attribute("data-date", day)
    page.keyboard.press("Tab")
    expect(page.get_by_text("Change your name")).to_be_focused()
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    expect(page).to_have_url("/daily/2028-01-03/")
    expect(page.locator("#other-day")).to_be_visible()
    expect(page.locator("#month caption")).to_be_visible()

    page.goto("/daily/")
    page.get_by_text("Calendar and past deals").click()
    expect(page.get_by_role("button", name="Later months")).to_be_disabled()
    for _ in range(12):
        page.get_by_role("button", name="Earlier months").click()
    expect(page.get_by_role("button", name="Earlier months")).to_be_disabled()
    expect(page.locator("#month caption")).to_have_text(["March 2027"])
    expect(page.locator("#month a")).to_have_text(["31"])

    page.get_by_role("button", name="Later months").click()
    expect(page.locator("#month caption")).to_have_text("April 2027 1 day cleared")
    expect(page.locator("[data-date='2027-04-02'] .late")).to_have_count(1)


def test_a_day_tells_its_results_and_a_reset_takes_its_streak_mark(course, browse):
    player, day = Player(course), course.noon.date()
    deal_around(course, day)
    clear(player, "relaxed")
    left = sum(map(len, finish_daily(player, "classic")["columns"]))
    course.set_time(course.noon + timedelta(days=1))
    clear(player, "classic", date=str(day))
    results = (
        f"{day.day} {day:%B %Y}. Classic: {left} cards left, cleared later. "
        "Relaxed: Cleared, 595 points"
    )

    page = loaded(browse(player, "/daily/", timezone_id="UTC", locale="en-GB"))
    expect(page.locator("#this-month")).to_have_text(f"{day:%B} · 1 day cleared")
    page.get_by_text("Calendar and past deals").click()
    link = page.locator(f"#month [data-date='{day}']")
    expect(link).to_have_attribute("aria-label", f"{results}. Streak day")
    expect(page.locator("#days-played")).to_have_text("1 day")

    player.post("/api/stats/reset/", {})
    page.reload()
    page.get_by_text("Calendar and past deals").click()
    expect(link).to_have_attribute("aria-label", results)
    expect(page.locator("#month .in-streak")).to_have_count(0)


def test_the_end_of_a_streak_is_told_once(course, browse):
    player = Player(course)
    for days in (0, 1, 3):
        course.set_time(course.noon + timedelta(days))
        deal_around(course, course.noon.date() + timedelta(days))
        finish_daily(player)

    page = loaded(browse(player, "/daily/", timezone_id="UTC"))
    expect(page.locator("#streak-news")).to_contain_text("Your last streak ended at 2 days.")
    page.reload()
    expect(loaded(page).locator("#streak-news")).to_be_empty()
