"""python -m benchmarks.board.browsers firefox|webkit [PICTURE.png]

Plays with the server stopped in a browser that Playwright cannot drive as a distribution builds it.
Needs `geckodriver` and Firefox, or `WebKitWebDriver` and a display (`xvfb-run`).
"""

import base64
import contextlib
import json
import socket
import subprocess
import sys
import urllib.request
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Final

from tests.known import known_game
from tests.support.site import Site
from tests.support.waiting import free_port, wait_until

DRIVERS: Final = {"firefox": "geckodriver", "webkit": "WebKitWebDriver"}
HEADLESS: Final = {"moz:firefoxOptions": {"args": ["-headless"]}}
PATIENCE_SECONDS: Final = 120
GAME: Final = known_game("2", "classic")


class Browser:
    """The few WebDriver commands that the check needs."""

    def __init__(self, address: str) -> None:
        self.address = address

    def send(self, path: str, body: object = None, method: str | None = None) -> Any:
        data = None if body is None else json.dumps(body).encode()
        headers = {"Content-Type": "application/json"}
        request = urllib.request.Request(self.address + path, data, headers, method=method)
        with urllib.request.urlopen(request, timeout=PATIENCE_SECONDS) as response:
            return json.load(response)["value"]

    def value(self, expression: str) -> Any:
        return self.send("/execute/sync", {"script": f"return {expression}", "args": []})

    def until(self, expression: str) -> Any:
        return wait_until(lambda: self.value(expression), expression, timeout=PATIENCE_SECONDS)

    def shows(self, selector: str, text: str = "") -> None:
        self.until(f"document.querySelector('{selector}')?.textContent.includes('{text}')")

    def open(self, url: str, selector: str, text: str = "") -> None:
        self.send("/url", {"url": url})
        self.shows(selector, text)

    def play(self, moves: list[str]) -> None:
        """The first by a click and the rest by their keys."""
        first, *rest = moves
        target = '[data-action="draw"]' if first == "draw" else f'[data-card="{first}"]'
        self.until("!document.querySelector('.is-flying')")
        element = self.send("/element", {"using": "css selector", "value": target})
        self.send(f"/element/{next(iter(element.values()))}/click", {})
        columns = self.value("""Object.fromEntries([...document.querySelectorAll(".column")]
          .flatMap((column, at) => [...column.querySelectorAll("[data-card]")]
            .map((card) => [card.dataset.card, String(at + 1)])))""")
        keys = [" " if move == "draw" else columns[move] for move in rest]
        presses = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self.send("/actions", {"actions": [{"type": "key", "id": "keys", "actions": presses}]})


@contextlib.contextmanager
def launched(name: str) -> Iterator[Browser]:
    port = free_port()

    def is_listening() -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen([DRIVERS[name], f"--port={port}"], stdout=subprocess.DEVNULL) as driver:
        try:
            wait_until(is_listening, "the driver to listen")
            browser = Browser(f"http://127.0.0.1:{port}/session")
            wanted = HEADLESS if name == "firefox" else {}
            session = browser.send("", {"capabilities": {"alwaysMatch": wanted}})
            print(*map(session["capabilities"].get, ("browserName", "browserVersion")))
            browser.address += f"/{session['sessionId']}"
            try:
                yield browser
            finally:
                browser.send("", method="DELETE")
        finally:
            driver.terminate()


def check(browser: Browser, site: Site, picture: Path | None) -> None:
    browser.open(f"{site.url}/deal/2/", "[data-card]")
    browser.play(GAME["moves"][:5])
    browser.shows('[data-stat="moves"]', "5")
    browser.until("!!navigator.serviceWorker.controller")
    browser.until("!document.querySelector('.is-flying, .is-passing')")
    if picture:
        picture.write_bytes(base64.b64decode(browser.send("/screenshot")))
    print("Plays by click and key; the service worker is in control")

    site.stop()
    browser.open(f"{site.url}/learn/", "#lesson-title", "Up or down")
    browser.open(f"{site.url}/how-to-play/", "h1", "play")
    browser.open(f"{site.url}/daily/", "h1", "needs a connection")
    browser.open(f"{site.url}/", '[data-stat="moves"]', "5")
    browser.play(GAME["moves"][5:])
    browser.shows(".ending", "Course cleared")
    browser.open(f"{site.url}/deal/99999999999999999999/", ".game", "99999999999999999999")
    browser.play(["draw", "draw"])
    browser.shows(".sync-mark", "Offline, 2 games to sync")
    print("With the server stopped: pages open, the game is won, and another is dealt")

    site.start()
    browser.until("!document.querySelector('.sync-mark').textContent")
    record = "fetch('/api/stats/').then((response) => response.json())"
    stats = browser.until(f"{record}.then(({{classic}}) => classic.played > 1 && classic)")
    counted = [stats[name] for name in ("played", "won", "best_score", "best_time_ms")]
    assert counted == [2, 1, GAME["score"], None], counted
    print("With the server back: both games count once, with no best time")


def main() -> None:
    if len(sys.argv) < 2 or sys.argv[1] not in DRIVERS:
        sys.exit(__doc__)
    with Site() as site, launched(sys.argv[1]) as browser:
        check(browser, site, Path(sys.argv[2]) if sys.argv[2:] else None)


if __name__ == "__main__":
    main()
