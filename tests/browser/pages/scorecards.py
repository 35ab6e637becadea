"""Rounds made over the socket, and a scorecard as read from its page."""

from playwright.sync_api import expect

_ROWS = """rows => rows.map((row) => [
    row.querySelector("bdi").textContent,
    [...row.querySelectorAll(".strokes")].map((hole) => Number(hole.textContent.replace("−", "-"))),
])"""


def join(player, code, hand_in=0):
    """Hands in holes untouched, at 35 strokes each."""
    with player.socket() as socket:
        socket.do("join", round=code)
        for _ in range(hand_in):
            socket.do("tee", round=code)
            socket.act("hand_in")


def row(page, name):
    return page.locator("#scorecard .player", has=page.get_by_text(name, exact=True))


def strokes_shown(page):
    return dict(page.locator("#scorecard .player").evaluate_all(_ROWS))


def expect_names(page, *names):
    expect(page.locator("#scorecard bdi")).to_have_text([*names, "The coach"])


def confirm(page, action):
    page.get_by_role("button", name=action, exact=True).click()
    page.locator("dialog[open]").get_by_role("button", name=action).click()
