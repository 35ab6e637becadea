"""What a page does once it is left alone: timers, frames and audio."""

import json
from collections import Counter
from typing import Final

from playwright.sync_api import Browser, Page

from benchmarks.board.taps import GAME, MOVES

# A newcomer who must draw sees an arrow bob for a few seconds.
SETTLE_MS: Final = 7000
SECONDS: Final = 10
# Every 20 s, and then its reply sets the timer again.
PINGS: Final = 1
PAGES: Final = ("/daily/", "/stats/", "/history/", "/puzzles/", "/how-to-play/")
_TIMELINE: Final = ["devtools.timeline", "disabled-by-default-devtools.timeline"]
_WATCH_AUDIO: Final = """window.audio = [];
window.AudioContext = class extends AudioContext {
  constructor() {
    super();
    audio.push(this);
  }
};"""


def measure(browser: Browser, url: str) -> bool:
    page = browser.new_page(viewport={"width": 390, "height": 844}, service_workers="block")
    page.add_init_script(_WATCH_AUDIO)
    page.goto(f"{url}/deal/{GAME['deal']}/?rules={GAME['rules']}")
    _play(page, MOVES[:5])
    met = [_watch(browser, page, "A game in play", has_clock=True)]
    _play(page, MOVES[5:])
    met.append(_watch(browser, page, "A won game", has_clock=False))
    for path in PAGES:
        page.goto(url + path)
        met.append(_watch(browser, page, path, has_clock=path == "/daily/"))
    page.close()
    return all(met)


def _play(page: Page, moves: list[str]) -> None:
    for move in moves:
        target = '[data-action="draw"]' if move == "draw" else f'.column-foot [data-card="{move}"]'
        page.locator(target).dispatch_event("click")
        page.keyboard.press("Shift")  # Lets the page make sound.


def _watch(browser: Browser, page: Page, title: str, *, has_clock: bool) -> bool:
    page.wait_for_timeout(SETTLE_MS)
    browser.start_tracing(page=page, categories=_TIMELINE)
    page.wait_for_timeout(SECONDS * 1000)
    events = Counter(each["name"] for each in json.loads(browser.stop_tracing())["traceEvents"])
    timers, frames = events["TimerFire"], events["Commit"]
    audio = page.evaluate("audio.map(({ state }) => state)")
    print(
        f"{title}, left for {SECONDS} s: {timers} timers, {frames} frames, audio {audio or 'none'}"
    )
    ticks = (SECONDS + 1) * has_clock
    return timers <= ticks + PINGS and frames <= ticks and "running" not in audio
