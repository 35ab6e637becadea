"""From a finger leaving a card to the first frame that has the card on its way."""

import statistics
from pathlib import Path
from typing import Final

from playwright.sync_api import Browser

from tests.known import GAMES

TARGET_MS: Final = 50
DELAY_MS: Final = 300
CPU_SLOWDOWN: Final = 4
# A brisk player, and longer than a double tap.
PAUSE_MS: Final = 400


def measure(browser: Browser, url: str) -> bool:
    game = GAMES[0]
    page = browser.new_page(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
    page.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    network = {"offline": False, "downloadThroughput": 1e7, "uploadThroughput": 1e7}
    devtools.send("Network.emulateNetworkConditions", {**network, "latency": DELAY_MS})
    page.goto(f"{url}/deal/{game['deal']}/?rules={game['rules']}")
    page.wait_for_selector("[data-card]")
    page.wait_for_function("() => document.getAnimations().length === 0")
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})

    for move in game["moves"]:
        target = '[data-action="draw"]' if move == "draw" else f'[data-card="{move}"]'
        box = page.locator(target).bounding_box()
        assert box is not None
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(PAUSE_MS)
    page.wait_for_selector('[data-status="won"]')
    times, round_trips = page.evaluate("[stopwatch.taps, stopwatch.roundTrips]")
    page.close()

    assert len(times) == len(game["moves"]), "a tap moved no card"
    assert statistics.median(round_trips) >= DELAY_MS, "the socket was not delayed"
    p95 = statistics.quantiles(times, n=20)[-1]
    print(
        f"Tap to movement, {len(times)} taps, CPU slowed {CPU_SLOWDOWN} times, socket round trip "
        f"{statistics.median(round_trips):.0f} ms: median {statistics.median(times):.0f} ms, "
        f"95% {p95:.0f} ms, worst {max(times):.0f} ms (target: {TARGET_MS} ms)"
    )
    return bool(p95 <= TARGET_MS)
