"""What comes before a review, or instead of one: a warning, a wait, a seal or a refusal."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from game.model import days as calendar
from game.model import limits
from tests.browser.board import WIRE
from tests.browser.pages.dailies import deal_around
from tests.browser.pages.games import finish_daily, finish_deal, play_round
from tests.browser.pages.reviews import await_review
from tests.support.client import PATIENCE_SECONDS, Player
from tests.support.site import Site

HOLD_AFTER_FIRST_MISTAKE = """
const note = wire.received.push.bind(wire.received);
wire.received.push = (frame) => {
  if (wire.received.at(-1)?.type === "first_mistake") wire.hold();
  return note(frame);
};"""


def is_clean(player, game):
    with player.socket() as socket:
        return socket.do("open", game=game)["daily"]["clean"]


def test_a_clean_daily_is_reviewed_after_one_yes_and_shows_only_your_moves_while_sealed(
    course, browse
):
    player = Player(course)
    deal_around(course, course.noon.date())
    board = finish_daily(player)
    game = board["game"]
    page = browse(player, f"/review/{game}/", script=WIRE.read_text())
    expect(page.get_by_role("heading", name="A review counts as help")).to_be_visible()
    assert "review" not in page.evaluate("wire.sent.map(command => command.type)")
    assert is_clean(player, game)

    page.get_by_role("button", name="Show the review").click()
    await_review(page)
    expect(page.get_by_role("heading", level=1)).to_be_focused()
    assert not is_clean(player, game)
    page.reload()
    await_review(page)

    expect(page.locator("#sealed")).to_be_visible()
    expect(page.locator("#coach-result")).to_contain_text(f"{board['daily']['par']:,}")
    expect(page.get_by_role("radio")).to_have_count(0)
    expect(page.locator("#hindsight-text")).to_be_empty()
    expect(page.locator("#last-winnable")).to_be_hidden()

    opens = datetime.fromtimestamp(calendar.sealed_until_ms(course.noon.date()) / 1000, UTC)
    course.set_time(opens + timedelta(minutes=1))
    page.reload()
    await_review(page)
    expect(page.get_by_role("radio")).to_have_count(3)
    expect(page.locator("#hindsight-text")).to_contain_text("The best line wins")
    expect(page.locator("#sealed")).to_be_hidden()


def test_the_first_mistake_shows_until_the_costliest_take_its_place(site, browse):
    player = Player(site)
    game = finish_deal(player)["game"]
    page = browse(player, f"/review/{game}/", script=WIRE.read_text() + HOLD_AFTER_FIRST_MISTAKE)

    heading = page.locator("#moments h2")
    expect(heading).to_have_text("Your first mistake", timeout=PATIENCE_SECONDS * 1000)
    expect(page.locator("#moments li")).to_have_count(1)
    page.get_by_role("button", name="Show me").focus()
    page.wait_for_function("() => wire.held?.length", timeout=PATIENCE_SECONDS * 1000)
    page.evaluate("wire.release()")

    await_review(page)
    expect(heading).to_have_text("What cost you most")
    expect(page.get_by_role("heading", level=1)).to_be_focused()


def test_an_unfinished_game_and_a_strangers_are_refused_in_words(site, browse):
    player = Player(site)
    with player.socket() as socket:
        socket.do("new", rules="classic", deal="2")
        path = f"/review/{socket.move('draw')['game']}/"
    page = browse(player, path)
    expect(page.locator("#refusal")).to_contain_text("once it is won or stuck")
    expect(page.get_by_role("button", name="Try again")).to_be_hidden()
    page.get_by_role("link", name="Back to the game").click()
    expect(page.locator('[data-stat="moves"]')).to_have_text("1")
    page.context.clear_cookies()
    page.goto(path)
    expect(page.locator("#refusal")).to_contain_text("not here")


def test_a_hole_handed_in_untouched_is_reviewed_from_the_scorecard(site, browse):
    player = Player(site)
    code = play_round(player, holes=3, hand_in=2)
    page = browse(player, f"/round/{code}/")
    expect(page.get_by_role("link", name="Review hole")).to_have_count(2)
    page.get_by_role("link", name="Review hole 2").click()
    await_review(page)
    expect(page.locator("#which-game")).to_contain_text("Hole 2 of 3")
    expect(page.locator("#commentary")).to_contain_text("35 cards left")
    page.get_by_role("link", name="Back to the scorecard").click()
    expect(page.locator("#headline")).to_have_text("Hole 3 of 3")


def test_a_busy_coach_gives_a_retry_then_progress_and_a_lost_connection_loses_nothing(browse):
    with Site(env={"GOLF_RATE_LIMITS": ""}) as site:
        player = Player(site)
        path = f"/review/{finish_deal(player)['game']}/"
        with player.socket() as socket:
            socket.do("new", rules="classic", deal="3")
            socket.act("hint")
            solvers = [
                each for each in site.processes() if "game.analysis.process" in each.cmdline()
            ]
            assert solvers
            for solver in solvers:
                solver.suspend()
            asked = range(limits.SEARCHES_AT_ONCE_A_PLAYER)
            hints = [socket.send("hint", **socket.turn) for _ in asked]
            for hint in hints:
                socket.push("working", lambda frame, hint=hint: frame["command"] == hint)
            page = browse(player, path, script=WIRE.read_text())
            expect(page.locator("#refusal")).to_contain_text("still on your earlier questions")
            for solver in solvers:
                solver.resume()
            for hint in hints:
                socket.reply(hint)

        for solver in solvers:
            solver.suspend()
        page.get_by_role("button", name="Try again").click()
        expect(page.locator("#working-message")).to_have_text("Grading your moves…")
        expect(page.locator("#replay .diagram")).to_be_visible()
        expect(page.get_by_role("progressbar")).to_have_attribute("value", "0.125")
        page.evaluate("wire.cut()")
        for solver in solvers:
            solver.resume()
        await_review(page)
