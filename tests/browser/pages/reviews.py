from playwright.sync_api import expect

from tests.support.client import PATIENCE_SECONDS


def await_review(page):
    """The solver runs at the lowest priority, so on a busy machine it can be slow."""
    expect(page.locator("#summary")).to_be_visible(timeout=PATIENCE_SECONDS * 1000)


def press(page, position, *moves):
    """Make moves by their shortcuts."""
    for move in moves:
        page.keyboard.press("Space" if move == "draw" else str(position.column_of(move) + 1))
        position = position.after(move)
