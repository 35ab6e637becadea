"""From a tap on the stock to a readable card, however far away the server is."""

import statistics
from pathlib import Path
from typing import Final

from playwright.sync_api import Browser

from benchmarks.board.proxy import delaying_proxy
from game.engine.deals import STOCK_CARDS

TARGET_MS: Final = 150
ROUND_TRIPS_MS: Final = (0, 300, 1000)
# Longer than a double tap.
PAUSE_MS: Final = 300


def measure(browser: Browser, port: int) -> bool:
    medians = []
    for delay in ROUND_TRIPS_MS:
        with delaying_proxy(port, delay) as url:
            times, round_trips = _draw_the_stock(browser, url)
        round_trip = statistics.median(round_trips)
        assert round_trip >= delay, "the socket was not delayed"
        medians.append(statistics.median(times))
        print(
            f"Tap to readable card, {delay} ms added (socket round trip {round_trip:.0f} ms): "
            f"median {medians[-1]:.0f} ms, worst {max(times):.0f} (target: {TARGET_MS} ms)"
        )
    return max(medians) <= TARGET_MS


def _draw_the_stock(browser: Browser, url: str) -> tuple[list[float], list[float]]:
    phone = browser.new_page(
        viewport={"width": 390, "height": 844},
        has_touch=True,
        is_mobile=True,
        service_workers="block",
    )
    with phone as page:
        page.add_init_script(path=Path(__file__).with_name("draws.js"))
        page.goto(f"{url}/deal/2/", timeout=60_000)
        page.wait_for_selector("[data-card]")
        page.wait_for_function("() => !document.querySelector('.is-flying')")
        for count in range(1, STOCK_CARDS + 1):
            page.tap('[data-action="draw"]')
            page.wait_for_function(f"() => draws.times.length === {count}", polling=100)
            page.wait_for_timeout(PAUSE_MS)
        return page.evaluate("draws.times"), page.evaluate("draws.roundTrips")
