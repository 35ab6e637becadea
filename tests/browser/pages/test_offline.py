"""The service worker, with the server really stopped, stalled, upgraded and withdrawn."""

from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests.browser.pages.editable import editable_site, wait_for_worker
from tests.pages.pseudo import pseudo, write_pseudo_catalogue

CACHES = "async () => (await caches.keys()).filter(name => name !== 'golf-choice')"
BUILDS = """() => [...new Set(performance.getEntriesByType("resource")
  .map(({name}) => /static\\/(\\w+)\\//.exec(name)?.[1]).filter(Boolean))]"""


@pytest.fixture
def own_site(tmp_path):
    site = editable_site(tmp_path)
    yield site
    site.close()


@pytest.fixture
def first_visit(own_site, new_page):
    def visit():
        own_site.start()
        page = new_page(base_url=own_site.url, service_workers="allow")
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


def test_one_visit_is_enough_to_play_and_read_without_the_server(own_site, first_visit, axe):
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

    for path in ("/round/", "/daily/2026-01-05/classic/", "/daily/"):
        page.goto(path)
        expect(page.locator("h1")).to_have_text("This page needs a connection")
    assert axe(page) == []
    own_site.start()
    expect(page.locator("h1")).to_contain_text("daily", ignore_case=True)


def test_an_upgrade_leaves_an_open_game_alone_and_reaches_the_next_visit(
    own_site, first_visit, tmp_path
):
    old = first_visit()
    [old_build], [old_cache] = old.evaluate(BUILDS), old.evaluate(CACHES)
    old.evaluate("""() => navigator.serviceWorker.addEventListener(
      "controllerchange", () => { window.hasNewWorker = true; })""")
    own_site.kill()
    base = tmp_path / "templates/base.html"
    base.write_text(base.read_text().replace("<html ", "<html data-upgraded "))
    with (tmp_path / "static/css/site.css").open("a") as styles:
        styles.write("/* Upgraded. */")
    own_site.start()

    new = old.context.new_page()
    new.goto("/faq/")
    until(old, "window.hasNewWorker")
    own_site.kill()
    # Only the worker's cache, not the browser's, may supply the old page's lazy modules.
    old.context.new_cdp_session(old).send("Network.clearBrowserCache")

    new.goto("/")
    expect(new.locator("html[data-upgraded] [data-stat=stock]")).to_have_text("15")
    [new_build] = new.evaluate(BUILDS)
    assert new_build != old_build

    draw(old, leaving=14)
    old.get_by_role("button", name="More").click()
    old.get_by_role("button", name="Settings").click()
    expect(old.get_by_role("dialog", name="Settings")).to_be_visible()
    assert old.evaluate(BUILDS) == [old_build]
    assert old.evaluate("window.hasNewWorker"), "the old page was reloaded"

    old.close()
    new.reload()
    until(new, f"caches.has('{old_cache}').then(has => !has)")
    assert len(new.evaluate(CACHES)) == 1


def test_a_host_withdraws_the_worker_and_the_game_stays(own_site, first_visit):
    page = first_visit()
    own_site.stop()
    own_site.env["GOLF_SERVICE_WORKER"] = "off"
    own_site.start()
    page.goto("/")
    until(page, "navigator.serviceWorker.getRegistration().then(found => !found)")
    assert page.evaluate(CACHES) == []
    page.reload()
    draw(page, leaving=14)
    assert page.evaluate("navigator.serviceWorker.controller") is None


def test_offline_the_switch_reaches_a_stored_language_and_says_when_it_cannot(
    own_site, first_visit, tmp_path
):
    write_pseudo_catalogue(tmp_path / "locale")
    page = first_visit()
    html = page.locator("html")
    own_site.kill()
    page.goto("/faq/")
    page.get_by_role("button", name="Ελληνικά").click()
    expect(page.locator(".languages")).to_contain_text("will change on your next visit")

    own_site.start()
    page.goto("/")
    expect(html).to_have_attribute("lang", "el")
    until(page, "caches.keys().then(names => names.some(name => name.endsWith('-el')))")
    until(page, "navigator.serviceWorker.getRegistration().then(r => !r.installing && !r.waiting)")
    own_site.kill()

    page.goto("/faq/")
    expect(page.locator("h1")).to_have_text(pseudo("Questions and answers"))
    page.get_by_role("button", name="English").click()
    expect(page.locator("h1")).to_have_text("Questions and answers")
    page.goto("/")
    expect(html).to_have_attribute("lang", "en")
    draw(page, leaving=14)
