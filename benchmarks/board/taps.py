"""From a finger leaving a card to the first frame that has the card on its way.

DevTools stamps a made-up touch, and then holds it until the page has drawn another frame. No finger
is held like that, so the clock starts when the browser sends the touch to the page. That is always
just after a frame has begun, which is the longest wait for the next one.
"""

import json
import statistics
from pathlib import Path
from typing import Any, Final

from playwright.sync_api import Browser, CDPSession, Page

from tests.support.site import ROOT

TraceEvent = dict[str, Any]

TARGET_MS: Final = 33
DELAY_MS: Final = 300
CPU_SLOWDOWN: Final = 4
# A brisk player, and longer than a double tap.
PAUSE_MS: Final = 400
# How long a quick finger rests on the glass.
PRESS_MS: Final = 60
GAME: Final = json.loads((ROOT / "tests/data/known-deals.json").read_text())["games"][0]
MOVES: Final = GAME["moves"].split()
TARGETS: Final = ['[data-action="draw"]' if m == "draw" else f'[data-card="{m}"]' for m in MOVES]
_SEND_EVENT: Final = "InputRouterImpl::FilterAndSendWebInputEvent"
_CENTRE: Final = """(target) => {
  const { x, y, width, height } = document.querySelector(target).getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}"""


def measure(browser: Browser, url: str) -> bool:
    # Processor time first: unlike the clock, it means something on a busy machine too.
    with _dealt(browser, url, slowdown=1) as page:
        marks = _traced_taps(browser, page)
        cpu = [(moving["tts"] - tapped["tts"]) / 1000 for _, tapped, moving in marks]
        print(f"Main-thread CPU, tap to movement, full speed: {_summary(cpu)}")

    with _dealt(browser, url, CPU_SLOWDOWN) as page:
        times = _report(f"The board, CPU slowed {CPU_SLOWDOWN} times", browser, page)
        page.wait_for_selector('[data-status="won"]')
        round_trip = statistics.median(page.evaluate("stopwatch.roundTrips"))
    assert round_trip >= DELAY_MS, "the socket was not delayed"
    with _phone(browser) as page:
        page.goto(Path(__file__).with_name("floor.html").as_uri())
        _slow_down(page, CPU_SLOWDOWN)
        _report("A page that only moves one element", browser, page, [".card"] * len(MOVES))
    print(f"Target: 95% within {TARGET_MS} ms. The socket's round trip was {round_trip:.0f} ms")
    return _p95(times) <= TARGET_MS


def _report(label: str, browser: Browser, page: Page, targets: list[str] = TARGETS) -> list[float]:
    marks = _traced_taps(browser, page, targets)
    times = [(moving["ts"] - sent["ts"]) / 1000 for sent, _, moving in marks]
    print(f"{label}: {_summary(times)}")
    print(f"  with DevTools' hold: {_summary(page.evaluate('stopwatch.taps'))}")
    return times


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


def _traced_taps(
    browser: Browser, page: Page, targets: list[str] = TARGETS
) -> list[tuple[TraceEvent, TraceEvent, TraceEvent]]:
    """For each tap, the browser's sending of the release, and the stopwatch's two marks."""
    devtools = page.context.new_cdp_session(page)
    browser.start_tracing(page=page, categories=["devtools.timeline", "input"])
    for target in targets:
        _tap(page, devtools, target)
    events = sorted(json.loads(browser.stop_tracing())["traceEvents"], key=lambda each: each["ts"])
    sends = [each for each in events if each["name"] == _SEND_EVENT]
    releases = [each for each in sends if each["args"]["type"] == "TouchEnd"]
    marks = [each for each in events if each["name"] == "TimeStamp"]
    assert len(releases) == len(targets), "the trace lacks a touch"
    return list(zip(releases, marks[::2], marks[1::2], strict=True))


def _tap(page: Page, devtools: CDPSession, target: str) -> None:
    finger = page.evaluate(_CENTRE, target)
    devtools.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
    page.wait_for_timeout(PRESS_MS)
    devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_timeout(PAUSE_MS)


def _p95(times: list[float]) -> float:
    return statistics.quantiles(times, n=20)[-1]


def _summary(times: list[float]) -> str:
    median, worst = statistics.median(times), max(times)
    return f"{len(times)} taps, median {median:.1f} ms, 95% {_p95(times):.1f}, worst {worst:.1f}"
