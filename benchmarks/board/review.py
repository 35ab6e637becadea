"""From asking for a review's page until each part of it is on the screen."""

import itertools
import random
import statistics
from typing import Final

from playwright.sync_api import Browser

from benchmarks._players import any_card, played_out
from benchmarks.hints import NEEDLESS_DRAWS
from game.engine.deals import numbered_deck
from game.engine.history import History
from game.engine.rules import DAILY_RULES
from tests.support.client import COOKIE, Player
from tests.support.site import Site

TARGET_MS: Final = 300
DEALS: Final = 9
PARTS: Final = {"result": "#review", "first mistake": "#moments", "whole review": "#summary"}
_STOPWATCH: Final = """window.shown = {};
new MutationObserver(() => {
  for (const [name, part] of Object.entries(%s)) {
    if (document.querySelector(`${part}:not([hidden])`)) shown[name] ??= performance.now();
  }
}).observe(document, { subtree: true, attributeFilter: ["hidden"] });"""


def measure(browser: Browser, site: Site) -> bool:
    player = Player(site)
    page = browser.new_page(viewport={"width": 390, "height": 844}, service_workers="block")
    page.context.add_cookies([{"name": COOKIE, "value": player.cookie, "url": site.url}])
    page.add_init_script(_STOPWATCH % PARTS)
    chooser = random.Random(1)
    reviews: list[dict[str, float]] = []
    for deal, draws in zip(range(1, DEALS + 1), itertools.cycle(NEEDLESS_DRAWS)):
        for rules in DAILY_RULES:
            game = played_out(History.dealt(numbered_deck(deal), rules), any_card, draws, chooser)
            with player.socket() as socket:
                socket.do("new", rules=rules, deal=str(deal))
                if not reviews:
                    socket.act("hint")  # Starts the solver.
                game_id = socket.move(*game.moves)["game"]
            page.goto(f"{site.url}/review/{game_id}/")
            page.wait_for_selector("#summary", timeout=120_000)
            reviews.append(page.evaluate("shown"))
    page.close()
    # The first review fetches the page's files, and waits for its solver to start.
    times = {name: [each[name] for each in reviews[1:] if name in each] for name in PARTS}
    for name, each in times.items():
        print(
            f"Careless games, {name} ({len(each)}): median {statistics.median(each):.0f} ms, "
            f"slowest {max(each):.0f} ms"
        )
    waits = [each["first mistake"] - each["result"] for each in reviews[1:] if len(each) == 3]
    print(f"From the result to the first mistake: median {statistics.median(waits):.0f} ms")
    return statistics.median(times["first mistake"]) <= TARGET_MS
