from playwright.sync_api import expect

from tests.support.client import PATIENCE_SECONDS


def await_review(page):
    """The solver runs at the lowest priority, so on a busy machine it can be slow."""
    expect(page.locator("#review")).to_be_visible(timeout=PATIENCE_SECONDS * 1000)
