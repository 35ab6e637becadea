"""The service worker, with the server really stopped, stalled, upgraded and withdrawn."""

import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests.browser.pages.editable import editable_site, wait_for_worker
from tests.support.waiting import wait_until

CACHES = "async () => (await caches.keys()).filter(name => name !== 'golf-choice')"
FILES = """() => performance.getEntriesByType("resource")
  .map(({name}) => new URL(name).pathname).filter(path => path.startsWith("/static/"))"""
NOTE_NEW_WORKER = """() => {
  navigator.serviceWorker.oncontrollerchange = () => { window.hasNewWorker = true; };
}"""
BREAK_CACHES = """() => {
  for (const name of ["match", "open", "keys"])
    caches[name] = () => Promise.reject(new DOMException("Internal error", "UnknownError"));
}"""


@pytest.fixture
def own_site(tmp_path):
    site = editable_site(tmp_path)
    yield site
    site.close()


@pytest.fixture
def first_visit(own_site, new_page):
    def visit(older_caches=()):
        own_site.start()
        page = new_page(base_url=own_site.url, service_workers="allow")
        page.goto("/robots.txt")
        for name in older_caches:
            page.evaluate("name => caches.open(name)", name)
        page.goto("/deal/2/")
        draw(page, leaving=15)
        wait_for_worker(page)
        return page

    return visit


def draw(page, leaving):
    stock = page.locator("[data-stat=stock]")
    expect(stock).to_have_text(str(leaving + 1))
    page.keyboard.press("Space")
    expect(stock).to_have_text(str(leaving))


@contextmanager
def bad_gateway(port):
    """What a proxy answers for a site that is down."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(502)

    with ThreadingHTTPServer(("127.0.0.1", port), Handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield
        server.shutdown()


def until(page, question):
    """Playwright's own wait takes any promise for a yes."""
    page.evaluate(f"""async () => {{
      for (let tries = 0; !(await ({question})); tries++) {{
        if (tries > 300) throw new Error("Timed out");
        await new Promise(resolve => setTimeout(resolve, 100));
      }}
    }}""")


def test_one_visit_is_enough_without_the_server_until_the_host_withdraws_the_worker(
    own_site, first_visit, axe
):
    page = first_visit()
    until(page, "localStorage['golf.record']?.includes('\"played\":1')")
    own_site.workers()[0].suspend()
    page.goto("/")
    draw(page, leaving=14)
    own_site.kill()
    with bad_gateway(own_site.port):
        page.goto("/")
        draw(page, leaving=13)

    page.goto("/")
    draw(page, leaving=12)
    for path, heading in [
        ("/how-to-play/", "How to play"),
        ("/en/faq/#data", "Questions and answers"),
        ("/learn/#turn-back", "Turn"),
        ("/stats/", "statistics"),
    ]:
        page.goto(path)
        expect(page.locator("h1")).to_contain_text(heading)
    expect(page.get_by_role("row", name="Games played").first).to_contain_text("1")

    page.goto("/deal/98765432109876543210/?rules=strict")
    page.get_by_role("button", name="Play it").click()
    draw(page, leaving=15)
    expect(page.locator(".game")).to_contain_text("Strict")

    for path in ("/daily/", "/daily/2026-01-05/classic/", "/round/"):
        page.goto(path)
        expect(page.locator("h1")).to_have_text("This page needs a connection")
    assert axe(page) == []

    # The page's retry waits until the withdrawal is over: a navigation that reaches the old worker
    # while Chromium is stopping it delays the new one for minutes.
    page.clock.install()
    page.reload()
    page.clock.pause_at(time.time() + 60)
    own_site.env["GOLF_SERVICE_WORKER"] = "off"
    own_site.start()
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    is_gone = "navigator.serviceWorker.getRegistration().then(found => !found)"
    wait_until(lambda: page.evaluate(is_gone), "the worker's withdrawal")
    assert page.evaluate(CACHES) == []
    page.clock.resume()
    page.clock.fast_forward(5000)
    expect(page.locator("h1")).to_contain_text("Matches and rounds")
    page.goto("/")
    draw(page, leaving=14)
    assert page.evaluate("navigator.serviceWorker.controller") is None


def test_an_upgrade_fetches_what_changed_and_leaves_an_open_game_alone(
    own_site, first_visit, tmp_path
):
    old = first_visit(older_caches=["golf-0123456789ab-en"])
    old_files, [_, old_cache] = set(old.evaluate(FILES)), old.evaluate(CACHES)
    old.evaluate(NOTE_NEW_WORKER)
    own_site.kill()
    base = tmp_path / "templates/base.html"
    base.write_text(base.read_text().replace("<html ", "<html data-upgraded "))
    with (tmp_path / "static/css/site.css").open("a") as styles:
        styles.write(".upgraded { color: red }")
    own_site.start()

    # Only the worker's caches, not the browser's, may supply the files that have not changed.
    old.context.new_cdp_session(old).send("Network.clearBrowserCache")
    with old.context.expect_event("response", lambda r: "/offline/copy/" in r.url) as copy:
        old.evaluate("dispatchEvent(new Event('online'))")
    until(old, "window.hasNewWorker")
    [changed] = old.request.get(copy.value.url).json()["files"]
    assert changed.endswith("/site.css")
    own_site.kill()

    new = old.context.new_page()
    new.goto("/")
    expect(new.locator("html[data-upgraded] [data-stat=stock]")).to_have_text("15")
    assert {path for path in new.evaluate(FILES) if ".svg" not in path} - old_files == {changed}
    assert new.evaluate(CACHES)[:-1] == [old_cache]

    draw(old, leaving=14)
    old.get_by_role("button", name="More").click()
    old.get_by_role("button", name="Settings").click()
    expect(old.get_by_role("dialog", name="Settings")).to_be_visible()
    assert old.evaluate("window.hasNewWorker"), "the old page was reloaded"


def test_a_worker_whose_caches_fail_passes_everything_to_the_server(new_page):
    page = new_page(service_workers="allow")
    page.add_init_script("navigator.storage.persist = async () => { window.hasAsked = true; }")
    page.goto("/faq/")
    wait_for_worker(page)
    assert page.evaluate("hasAsked"), "the page did not ask for persistent storage"
    [worker] = page.context.service_workers
    worker.evaluate(BREAK_CACHES)
    page.goto("/deal/2/")
    draw(page, leaving=15)
    page.goto("/faq/")
    page.get_by_role("button", name="Deutsch").click()
    expect(page.locator("html")).to_have_attribute("lang", "de")


def test_offline_the_switch_reaches_a_stored_language_and_says_when_it_cannot(new_page):
    page = new_page(service_workers="allow")
    html, heading, set_offline = page.locator("html"), page.locator("h1"), page.context.set_offline
    page.goto("/faq/")
    wait_for_worker(page)
    set_offline(True)
    page.get_by_role("button", name="Deutsch").click()
    expect(page.locator(".languages")).to_contain_text("will change on your next visit")

    page.evaluate(NOTE_NEW_WORKER)
    set_offline(False)
    until(page, "window.hasNewWorker")
    set_offline(True)
    page.goto("/daily/")
    expect(page.locator("#retry")).to_be_visible()
    expect(html).to_have_attribute("lang", "de")

    page.goto("/faq/")
    expect(heading).to_have_text("Fragen und Antworten")
    page.goto("/deal/2/")
    expect(page.locator(".game")).to_contain_text("Klassisch")
    page.goto("/faq/")
    page.get_by_role("button", name="English").click()
    expect(heading).to_have_text("Questions and answers")
    page.goto("/")
    expect(html).to_have_attribute("lang", "en")
    draw(page, leaving=15)
