"""Ordinary games with no server."""

import contextlib

import psutil
from playwright.sync_api import expect

from tests.browser.board import CALM, DEAL_2, Board
from tests.support import chromium
from tests.support.site import Site
from tests.support.waiting import wait_until


def test_games_played_while_the_server_is_stopped_count_once(new_page, redis_server):
    with Site(redis_url=redis_server.url) as site:
        board = Board(new_page(base_url=site.url, **CALM), hasPlayed=True)
        board.wire("hurry()")
        redis_server.stop()
        board.key_in("AC")
        expect(board.mark).to_have_text("Server cannot save, 1 game to sync")
        redis_server.start()
        expect(board.mark).to_be_empty()
        other = board.second_tab()

        site.kill()
        board.skip_through(*DEAL_2["moves"][1:])
        expect(board.ending).to_contain_text("Course cleared")
        board.shows(status="playing")
        board.ending.get_by_role("link", name="Review").click()
        expect(board.ending).to_contain_text("needs the server")
        board.deal_number("2")
        board.win()
        expect(board.ending).to_contain_text("2 wins in a row")
        board.deal_number("4")
        other.shows_deal("Deal 4")
        other.press("h")
        expect(other.notice).to_contain_text("A quick look, not the coach")
        other.page.locator(".is-hinted").click()
        expect(board.mark).to_have_text("Offline, 3 games to sync")

        site.start()
        for tab in (board, other):
            tab.page.evaluate("dispatchEvent(new Event('online'))")
        expect(board.mark).to_be_empty()
        board.settled()
        stats = board.stats()
        assert (stats["played"], stats["won"], stats["streak"]) == (3, 2, 2)
        assert stats["best_time_ms"] is None
        other.shows(moves=1)


def test_moves_outlive_a_killed_browser(browser, site, tmp_path):
    def launch():
        options = {"base_url": site.url, "service_workers": "block", "args": chromium.FLAGS, **CALM}
        return browser.browser_type.launch_persistent_context(
            tmp_path, executable_path=chromium._on_path(), **options
        )

    # A clean exit first, which puts the cookie on the disk.
    with contextlib.closing(launch()) as context:
        Board(context.pages[0])
    board = Board(launch().pages[0])
    board.go_offline()
    board.win()
    board.deal_number("4")
    board.press("Space")
    # Reads wait for the writes before them.
    board.page.evaluate(
        """() => new Promise(done => indexedDB.open("golf").onsuccess = ({target}) =>
          target.result.transaction("copies").objectStore("copies").count().onsuccess = done)"""
    )
    ours = psutil.Process().children(recursive=True)
    (main,) = [each for each in ours if is_browser_on(each, tmp_path)]
    main.kill()
    wait_until(lambda: not main.is_running(), "the browser to go")

    with contextlib.closing(launch()) as context:
        board = Board(context.pages[0], "/")
        board.shows(moves=1)
        board.settled()
        assert (board.stats()["played"], board.stats()["won"]) == (2, 1)


def is_browser_on(process, profile):
    with contextlib.suppress(psutil.Error):
        command = " ".join(process.cmdline())
        is_main = f"--user-data-dir={profile}" in command and "--type=" not in command
        return is_main and not command.startswith("/bin/sh")
    return False


def test_a_game_that_also_moved_on_another_device_keeps_both_lines(board, new_page):
    device = new_page(**CALM)
    device.context.add_cookies(board.page.context.cookies())
    other = Board(device, "/")
    board.go_offline()
    board.key_in("AC", "draw")
    other.key_in("AH")
    other.settled()

    board.go_online()
    expect(board.dialog).to_contain_text("played in two places")
    board.shows(waste="AH", moves=1)
    board.button("Open the copy").click()
    board.shows_deal("Practice.*Counts for nothing")
    board.shows(waste="3S", moves=2)

    board.go_offline()
    board.press("Space")
    board.shows(waste="TS")
    board.draw_out()
    expect(board.ending).to_contain_text("Practice counts for nothing.")
    expect(board.ending.locator(".primary")).to_have_text("Try again")
    board.ending.get_by_role("link", name="Review").click()
    expect(board.ending).to_contain_text("needs the server")
    board.go_online()
    board.shows(status="stuck")
    expect(board.ending).not_to_contain_text("needs the server")
