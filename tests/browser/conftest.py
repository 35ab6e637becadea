"""Browser tests use synchronous Playwright, so they need their own run: `pytest tests/browser`."""

from contextlib import ExitStack, closing, contextmanager
from functools import cache

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.board import CALM, Board
from tests.support import chromium

TIMEOUT_MS = 30_000
# Chromium would start a spare renderer for every page, and use few of them.
NO_SPARE_PROCESS = "--renderer-process-limit=1"
# With no memory for tiles, pages are laid out and animated as usual, but never rasterised.
NO_PIXELS = "--force-gpu-mem-available-mb=0"
REPORT_VIOLATIONS = """
document.addEventListener("securitypolicyviolation", (event) => {
  console.error(`CSP violation: ${event.violatedDirective} blocked ${event.blockedURI}`
    + ` at ${event.sourceFile}:${event.lineNumber}`);
});
"""

expect.set_options(timeout=TIMEOUT_MS)


def pytest_configure(config):
    config.addinivalue_line("markers", "screenshots: the test needs a browser that fills in pixels")


@pytest.fixture(scope="session")
def launch_once():
    with sync_playwright() as playwright, ExitStack() as stack:
        yield cache(lambda *flags: stack.enter_context(chromium.launch(playwright, *flags)))


@pytest.fixture
def browser(launch_once, request):
    """Its screenshots are blank, unless the test has `@pytest.mark.screenshots`."""
    if request.node.get_closest_marker("screenshots"):
        return launch_once(NO_SPARE_PROCESS)
    return launch_once(NO_SPARE_PROCESS, NO_PIXELS)


@pytest.fixture
def page_problems():
    """Uncaught errors and policy violations so far. Any left at the end fail the test."""
    problems = []
    yield problems
    assert problems == []


def new_context(browser, site, options):
    # A service worker would hide requests from `page.route`.
    context = browser.new_context(**{"base_url": site.url, "service_workers": "block", **options})
    context.set_default_timeout(TIMEOUT_MS)
    context.add_init_script(REPORT_VIOLATIONS)
    return context


@contextmanager
def noting_problems(context, problems):
    def note_violation(message):
        if message.text.startswith("CSP violation"):
            problems.append(message.text)

    def note_error(event):
        problems.append(event.error.stack or event.error.message)

    context.on("console", note_violation)
    context.on("weberror", note_error)
    yield context
    context.remove_listener("console", note_violation)
    context.remove_listener("weberror", note_error)


@pytest.fixture
def new_page(browser, site, page_problems):
    """Make a page in a browser of its own: `new_page(viewport=..., has_touch=True)`.

    Relative addresses lead to the shared site unless `base_url` is given. For a second tab of the
    same player, use `page.context.new_page()`.
    """
    with ExitStack() as stack:

        def make(**options):
            context = stack.enter_context(closing(new_context(browser, site, options)))
            return stack.enter_context(noting_problems(context, page_problems)).new_page()

        yield make


@pytest.fixture(scope="session")
def kept_contexts():
    return {}


@pytest.fixture
def warm_page(browser, site, page_problems, kept_contexts):
    """As `new_page`, but quicker: a new player in a browser that has the site's files cached.

    There is one such browser for each set of options. Route and script the page, not its context.
    """
    with ExitStack() as stack:

        def make(**options):
            key = browser, repr(sorted(options.items()))
            if key not in kept_contexts:
                kept_contexts[key] = new_context(browser, site, options)
                # It keeps a renderer alive, and with it the compiled scripts.
                kept_contexts[key].new_page().goto("/robots.txt")
            context = stack.enter_context(noting_problems(kept_contexts[key], page_problems))
            stack.callback(lambda: [page.close() for page in context.pages[1:]])
            context.set_offline(False)
            page = context.new_page()
            wipe = {"origin": site.url, "storageTypes": "cookies,local_storage,indexeddb"}
            context.new_cdp_session(page).send("Storage.clearDataForOrigin", wipe)
            return page

        yield make


@pytest.fixture
def board(warm_page):
    """Deal 2 for a player who needs no help, with no motion."""
    return Board(warm_page(**CALM), hasPlayed=True)


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def axe():
    """`assert axe(page) == []`"""
    return chromium.axe_violations
