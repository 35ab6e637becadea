"""From a finger leaving a card to the first frame that has the card on its way."""

import json
import statistics
from itertools import pairwise
from pathlib import Path
from typing import Final

from playwright.sync_api import Browser, CDPSession, Page

from tests.support.site import ROOT

TARGET_MS: Final = 33
DELAY_MS: Final = 300
CPU_SLOWDOWN: Final = 4
# A brisk player, and longer than a double tap.
PAUSE_MS: Final = 400
# How long a quick finger rests on the glass.
PRESS_MS: Final = 60
GAME: Final = json.loads((ROOT / "tests/data/known-deals.json").read_text())["games"][0]
MOVES: Final = GAME["moves"].split()
_CENTRE: Final = """(target) => {
  const { x, y, width, height } = document.querySelector(target).getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}"""


def measure(browser: Browser, url: str) -> bool:
    # Processor time first: unlike the clock, it means something on a busy machine too.
    with _dealt(browser, url, slowdown=1) as page:
        browser.start_tracing(page=page, categories=["devtools.timeline"])
        _tap_through(page)
        print(f"Main-thread CPU, tap to movement, full speed: {_summary(_cpu_ms(browser))}")

    with _dealt(browser, url, CPU_SLOWDOWN) as page:
        _tap_through(page)
        times, round_trips = page.evaluate("[stopwatch.taps, stopwatch.roundTrips]")
    with _phone(browser) as page:
        page.goto(Path(__file__).with_name("floor.html").as_uri())
        _slow_down(page, CPU_SLOWDOWN)
        devtools = page.context.new_cdp_session(page)
        for _ in MOVES:
            _tap(page, devtools, ".card")
        floor = page.evaluate("stopwatch.taps")
    round_trip = statistics.median(round_trips)
    assert round_trip >= DELAY_MS, "the socket was not delayed"
    print(
        f"Tap to movement, CPU slowed {CPU_SLOWDOWN} times, socket round trip {round_trip:.0f} ms: "
        f"{_summary(times)} (target: {TARGET_MS} ms)"
    )
    print(f"The same taps on a page that only moves one element: {_summary(floor)}")
    return len(times) == len(MOVES) and _p95(times) <= TARGET_MS


def _phone(browser: Browser) -> Page:
    page = browser.new_page(
        viewport={"width": 390, "height": 844},
        has_touch=True,
        is_mobile=True,
        service_workers="block",
    )
    page.add_init_script(f"window.socketDelayMs = {DELAY_MS}")
    page.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
    return page


def _slow_down(page: Page, times: int) -> None:
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": times})


def _dealt(browser: Browser, url: str, slowdown: int) -> Page:
    page = _phone(browser)
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    network = {"offline": False, "downloadThroughput": 1e7, "uploadThroughput": 1e7}
    devtools.send("Network.emulateNetworkConditions", {**network, "latency": DELAY_MS})
    page.goto(f"{url}/deal/{GAME['deal']}/?rules={GAME['rules']}")
    page.wait_for_selector("[data-card]")
    page.wait_for_function("() => !document.querySelector('.is-undealt, .is-flying')")
    _slow_down(page, slowdown)
    return page


def _tap_through(page: Page) -> None:
    devtools = page.context.new_cdp_session(page)
    for move in MOVES:
        _tap(page, devtools, '[data-action="draw"]' if move == "draw" else f'[data-card="{move}"]')
    page.wait_for_selector('[data-status="won"]')


def _tap(page: Page, devtools: CDPSession, target: str) -> None:
    finger = page.evaluate(_CENTRE, target)
    devtools.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
    page.wait_for_timeout(PRESS_MS)
    devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_timeout(PAUSE_MS)


def _cpu_ms(browser: Browser) -> list[float]:
    """The thread's own clock between the stopwatch's two marks."""
    events = json.loads(browser.stop_tracing())["traceEvents"]
    marks = sorted(
        (event["tts"], event["args"]["data"]["message"])
        for event in events
        if event["name"] == "TimeStamp"
    )
    return [
        (end - start) / 1000
        for (start, first), (end, second) in pairwise(marks)
        if (first, second) == ("tapped", "moving")
    ]


def _p95(times: list[float]) -> float:
    return statistics.quantiles(times, n=20)[-1]


def _summary(times: list[float]) -> str:
    median, worst = statistics.median(times), max(times)
    return f"{len(times)} taps, median {median:.1f} ms, 95% {_p95(times):.1f}, worst {worst:.1f}"
