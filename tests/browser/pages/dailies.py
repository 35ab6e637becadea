"""The daily page on known deals, so that no test waits for the solver."""

from datetime import timedelta

from playwright.sync_api import expect

from game.engine.rules import DAILY_RULES
from game.features.daily.store import day_key
from game.store import codec
from tests.features.daily.playing import DEAL
from tests.known import known_game
from tests.support.stored import redis_of

PHONE = {"width": 390, "height": 844}


def deal_around(site, day):
    """Deal 2 becomes both dailies of that date, and of the one on each side."""
    with redis_of(site) as redis:
        for offset in (-1, 0, 1):
            for rules in DAILY_RULES:
                key = day_key(day + timedelta(days=offset), rules, "deal")
                redis.set(key, codec.encode(DEAL))


def clear(player, rules="classic", **fields):
    """595 points, with help."""
    with player.socket() as socket:
        socket.do("daily", rules=rules, **fields)
        if not socket.board["moves"]:
            socket.move("draw")
        socket.act("restart")
        return socket.move(*known_game()["moves"])


def loaded(page):
    expect(page.locator("#days-played")).to_contain_text("day")
    return page
