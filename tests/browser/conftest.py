"""Browser tests use synchronous Playwright, so they need their own run: `pytest tests/browser`."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import chromium

TIMEOUT_MS = 30_000
REPORT_VIOLATIONS = """
document.addEventListener("securitypolicyviolation", (event) => {
  console.error(`CSP violation: ${event.violatedDirective} blocked ${event.blockedURI}`
    + ` at ${event.sourceFile}:${event.lineNumber}`);
});
"""

expect.set_options(timeout=TIMEOUT_MS)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        launched = chromium.launch(playwright)
        yield launched
        launched.close()


@pytest.fixture
def page_problems():
    """Uncaught errors and policy violations so far. Any left at the end fail the test."""
    problems = []
    yield problems
    assert problems == []


@pytest.fixture
def new_page(browser, site, page_problems):
    """Make a page in a browser of its own: `new_page(viewport=..., has_touch=True)`.

    Relative addresses lead to the shared site unless `base_url` is given. For a second tab of the
    same player, use `page.context.new_page()`.
    """
    contexts = []

    def note_violation(message):
        if message.text.startswith("CSP violation"):
            page_problems.append(message.text)

    def make(**options):
        context = browser.new_context(**{"base_url": site.url, **options})
        contexts.append(context)
        context.set_default_timeout(TIMEOUT_MS)
        context.add_init_script(REPORT_VIOLATIONS)
        context.on("console", note_violation)
        context.on("weberror", lambda e: page_problems.append(e.error.stack or e.error.message))
        return context.new_page()

    yield make
    for context in contexts:
        context.close()


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def axe():
    """`assert axe(page) == []`"""
    return chromium.axe_violations
