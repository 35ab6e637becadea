import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.pages.games import clear_daily, finish_daily, named
from tests.support.client import Player
from tests.support.site import Site

NO_SHEET = "delete Navigator.prototype.share;"


def deal(page, rules):
    return page.locator(f"[data-deal={rules}]")


def part(page, rules, name):
    return deal(page, rules).locator(f"[data-part={name}]")


def leaders(page):
    return page.locator("#leaders bdi")


def loaded(page):
    expect(page.locator("#streak")).to_contain_text("day", timeout=240_000)
    return page


def test_a_new_day_shows_par_perfect_and_an_empty_field(course, browse):
    player = Player(course)
    page = loaded(browse(player, "/daily/"))
    for rules in ("classic", "relaxed"):
        standing = player.json(f"/api/daily/{course.noon.date()}/{rules}/")
        expect(part(page, rules, "par")).to_have_text(f"{standing['par']:,}")
        expect(part(page, rules, "perfect")).to_have_text(f"{standing['perfect']:,}")
        expect(part(page, rules, "difficulty")).to_have_text(standing["difficulty"])
        expect(part(page, rules, "headline")).to_have_text("Not played yet")
        expect(part(page, rules, "share")).to_be_hidden()
    expect(page.get_by_text("No results yet")).to_be_visible()
    page.get_by_role("link", name="Play Relaxed").click()
    expect(page).to_have_url(f"/daily/{course.noon.date()}/relaxed/")


def test_two_browsers_see_each_others_result_arrive(course, browse):
    ada, ben = named(course, "Ada"), named(course, "Ben")
    pages = [loaded(browse(player, "/daily/")) for player in (ada, ben)]
    finish_daily(ada)
    expect(leaders(pages[1])).to_have_text(["Ada"])
    expect(part(pages[0], "classic", "headline")).to_have_text("The first clean result of the day")

    clear_daily(ben, "classic")
    for page, name in zip(pages, ("Ada", "Ben"), strict=True):
        expect(part(page, "classic", "players")).to_have_text("2")
        expect(leaders(page)).to_have_text(["Ada"])
        page.get_by_role("radio", name="Open").check()
        expect(leaders(page)).to_have_text(["Ben", "Ada"])
        expect(page.locator("#leaders .you bdi")).to_have_text(name)
    expect(pages[1].locator("#place")).to_have_text("Better than 100% of all results")
    expect(pages[0].locator("#rank")).to_have_text("Rank 2 of 2")
    expect(pages[1].locator("#histogram .you td")).to_have_text("1 You Par")
    expect(pages[1].locator("#streak")).to_have_text("1 day")


def test_a_result_arrives_without_taking_focus_or_speaking(course, browse):
    page = loaded(browse(Player(course), "/daily/"))
    page.get_by_role("textbox", name="Your name").fill("Half a na")
    focused = page.locator("#months [tabindex='0']")
    focused.focus()
    finish_daily(named(course, "Ada"))
    expect(leaders(page)).to_have_text(["Ada"])
    expect(focused).to_be_focused()
    expect(page.get_by_role("textbox", name="Your name")).to_have_value("Half a na")
    assert "".join(page.locator("[role=status]").all_text_contents()) == ""


def test_a_name_stays_text(course, browse):
    player, name = Player(course), "<img src=x><b>&amp;"
    finish_daily(player)
    page = loaded(browse(player, "/daily/"))
    page.get_by_role("textbox", name="Your name").fill(name)
    page.keyboard.press("Enter")
    expect(page.locator("#name-status")).to_have_text(f"You are now {name}.")
    for viewer in (page, browse(Player(course), "/daily/")):
        expect(leaders(viewer)).to_have_text([name])
        expect(viewer.locator("main :is(img, b)")).to_have_count(0)


def test_a_refused_name_is_explained_and_left_to_mend(course, browse):
    page = loaded(browse(Player(course), "/daily/"))
    field = page.get_by_role("textbox", name="Your name")
    field.fill("x" * 21)
    page.get_by_role("button", name="Save name").click()
    expect(page.locator("#name-status")).to_contain_text("at most 20 characters")
    expect(field).to_have_value("x" * 21)


@pytest.mark.parametrize(
    ("zone", "midnight", "days_wrong"),
    [
        ("Etc/GMT+12", "12:00", -400),
        ("America/Phoenix", "17:00", 1),
        ("Asia/Kathmandu", "5:45", -1),
        ("Pacific/Kiritimati", "14:00", 400),
    ],
)
def test_the_day_turns_by_the_servers_clock(course, new_page, zone, midnight, days_wrong):
    page = new_page(base_url=course.url, timezone_id=zone, locale="en-GB")
    page.clock.set_system_time(course.noon + timedelta(days=days_wrong, hours=5))
    course.set_time(course.noon + timedelta(hours=9, minutes=1))
    page.goto("/daily/")
    loaded(page)
    expect(page.locator("#countdown")).to_have_text(re.compile(r"^2:5\d:\d\d$"))
    expect(page.locator("#countdown")).not_to_have_text(page.locator("#countdown").inner_text())
    expect(page.locator("#turns-at")).to_have_text(re.compile(f"^0?{midnight} your time$"))
    expect(page.locator("#date")).to_have_text(
        f"{course.noon:%A} {course.noon.day} {course.noon:%B %Y}"
    )

    tomorrow = course.noon + timedelta(days=1)
    course.set_time(tomorrow - timedelta(hours=12, seconds=1))
    expect(page.locator("#news")).to_contain_text(f"{tomorrow.day} {tomorrow:%B %Y} are ready")
    expect(part(page, "classic", "play")).to_have_attribute(
        "href", f"/daily/{tomorrow.date()}/classic/"
    )
    expect(page.locator("#countdown")).to_have_text(re.compile(r"^(23:5\d:\d\d|24:00:00)$"))
    expect(page.locator("#months [aria-current]")).to_have_attribute(
        "data-date", str(tomorrow.date())
    )


def test_a_dated_page_stays_on_its_day_and_states_the_grace(course, browse):
    day = course.noon.date()
    page = loaded(browse(Player(course), f"/daily/{day}/", timezone_id="UTC", locale="en-GB"))
    expect(page.locator("#past-day")).to_be_hidden()
    course.set_time(course.noon + timedelta(hours=12, minutes=1))
    expect(page.locator("#grace")).to_be_visible()
    expect(page.locator("#grace")).to_contain_text("2:00 your time")
    expect(part(page, "classic", "play")).to_have_attribute("href", f"/daily/{day}/classic/")


def test_the_page_says_when_it_is_offline_and_catches_up(browse):
    with Site() as site:
        page = loaded(browse(Player(site), "/daily/"))
        site.stop()
        expect(page.locator("#trouble")).to_contain_text("connection is lost")
        site.start()
        finish_daily(named(site, "Ada"))
        expect(leaders(page)).to_have_text(["Ada"])
        expect(page.locator("#trouble")).to_be_empty()


class TestSharing:
    @pytest.fixture
    def share(self, course, browse):
        """Presses Share; gives the page and the text that should be shared."""

        def press(script, **options):
            player = Player(course)
            text = finish_daily(player)["daily"]["share"]
            page = browse(player, "/daily/", script=script, **options)
            part(page, "classic", "share").click()
            return page, f"{text}\n{course.url}/daily/{course.noon.date()}/"

        return press

    def test_the_share_sheet_comes_first(self, share):
        page, text = share("navigator.share = async (data) => { window.sheet = data; };")
        assert page.evaluate("window.sheet") == {"text": text}
        expect(part(page, "classic", "shared")).to_be_empty()

    def test_closing_the_sheet_copies_nothing(self, share):
        page, _ = share(
            "navigator.share = async () => { throw new DOMException('', 'AbortError'); };"
        )
        expect(part(page, "classic", "shared").locator("*")).to_have_count(0)

    def test_without_a_sheet_the_text_is_copied(self, share):
        page, text = share(NO_SHEET, permissions=["clipboard-read", "clipboard-write"])
        expect(part(page, "classic", "shared")).to_contain_text("Copied")
        assert page.evaluate("navigator.clipboard.readText()") == text

    def test_with_neither_the_text_is_shown_selected(self, share):
        page, text = share(NO_SHEET + "delete Navigator.prototype.clipboard;")
        box = page.get_by_role("textbox", name="Text to share")
        expect(box).to_have_value(text)
        expect(box).to_be_focused()
        assert box.evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)") == text
