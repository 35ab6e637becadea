"""python -m benchmarks.offline: what the worker stores, and how soon a return visit plays."""

import statistics
from typing import Final

from playwright.sync_api import Browser, sync_playwright

from benchmarks.board.proxy import delaying_proxy
from tests.support import chromium
from tests.support.site import Site

ROUND_TRIPS_MS: Final = (0, 300, 1000)
VISITS: Final = 5
_PLAYABLE_MS: Final = "() => performance.getEntriesByName('playable')[0]?.startTime"
_STORED: Final = """async () => {
  const name = (await caches.keys()).find((name) => name !== "golf-choice");
  return (await (await caches.open(name)).keys()).length;
}"""


def measure(browser: Browser, url: str, round_trip_ms: int) -> None:
    page = browser.new_page(viewport={"width": 390, "height": 844})
    page.set_default_timeout(180_000)
    with page.context.expect_event("response", lambda reply: "/copy/" in reply.url) as copy:
        page.goto(f"{url}/deal/2/")
    has_worker = "() => navigator.serviceWorker.controller && performance.now()"
    stored_ms = page.wait_for_function(has_worker).json_value()
    files = page.evaluate(_STORED)
    size = int(copy.value.headers["content-length"])
    times = []
    for _ in range(VISITS):
        page.goto(url)
        times.append(page.wait_for_function(_PLAYABLE_MS).json_value())
    page.close()
    print(
        f"Round trip {round_trip_ms} ms: {files} pages and files stored {stored_ms / 1000:.1f} s "
        f"into the first visit, by one request of {size / 1000:.0f} KB; a return is playable in "
        f"{statistics.median(times):.0f} ms (median of {VISITS})"
    )


def main() -> None:
    with Site() as site:
        for round_trip_ms in ROUND_TRIPS_MS:
            with delaying_proxy(site.port, round_trip_ms) as url, sync_playwright() as playwright:
                measure(chromium.launch(playwright), url, round_trip_ms)


if __name__ == "__main__":
    main()
