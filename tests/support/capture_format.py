"""Record what this version stores: `python -m tests.support.capture_format`.

Each release that changes a format raises SAMPLE and runs it. Until that release is out, `--again`
replaces its file. Afterwards the file never changes, and the tests open every one of them.
"""

import json
import sys
from datetime import UTC, datetime, timedelta

from playwright.sync_api import sync_playwright

from tests.browser.board import CALM, Board
from tests.known import known_game
from tests.support import chromium
from tests.support.authenticator import Authenticator
from tests.support.client import Player
from tests.support.site import ROOT, Site
from tests.support.stored import redis_of
from tests.support.waiting import wait_until

# The samples are numbered by release, whatever formats each one's documents have.
SAMPLE = 3
FOLDER = ROOT / "tests" / "data" / "formats"
MOMENT = datetime(2026, 12, 25, 12, tzinfo=UTC)
# For tests only, and so no secret.
PASSKEY = {"credential_id": b"a sample passkey", "secret": bytes(range(32))}


def what_is_shown(player, round_code):
    """All that the site says of this player. Reading it changes nothing."""
    with player.socket() as socket:
        scorecard = socket.do("join", id="look", round=round_code)
    return {
        "export": player.json("/api/export/"),
        "daily": player.json(f"/api/daily/{MOMENT.date()}/relaxed/"),
        "scorecard": scorecard,
    }


def play(player, friend):
    """Play each kind of game. Returns the round's code."""
    player.post("/api/name/", {"name": "Zoë"})
    with player.socket() as socket, friend.socket() as other:
        won = socket.do("new", rules="classic", deal="2")
        socket.move(*known_game()["moves"])
        socket.do("practice", game=won["game"], moves=3)
        socket.do("daily", rules="relaxed")
        socket.play_greedily()
        socket.act("restart")
        socket.play_by_hints()
        other.do("daily", rules="relaxed")
        other.play_greedily()
        for holes in (1, 3):
            code = socket.do("round", rules="classic", holes=holes)["round"]
            other.do("join", round=code)
            socket.do("tee", round=code)
            socket.play_greedily()
            socket.act("hand_in")
        socket.do("tee", round=code)
        socket.move("draw")
        socket.do("new", rules="classic", deal="2")
        socket.move("AC", "draw", "4H")
        socket.act("undo")
        socket.do("visible", game=socket.board["game"], visible=False)
    return code


def use_other_features(player, friend):
    """Leave the other kinds of stored thing. Returns the addresses that show them."""
    player.site.set_time(earlier := MOMENT - timedelta(weeks=1))
    with player.socket() as socket, friend.socket() as other:
        club = socket.do("club", name="Café Nine", zone="Europe/Berlin", handicaps=True)["club"]
        other.do("join_club", club=club, zone="Pacific/Auckland")
        socket.do("daily", rules="classic", zone="Europe/Berlin")
        socket.play_greedily()
    player.site.set_time(MOMENT)
    with player.socket() as socket:
        socket.do("club_round", club=club, holes=1)
        socket.do("daily", rules="classic", zone="Europe/Berlin")
        socket.play_greedily()
        offline = {"game": "o-sample-game", "rules": "strict", "deal": "7", "steps": "d" * 16}
        socket.do("sync", device="phone", games=[{**offline, "version": 0, "line": "", "moves": 0}])
        game = socket.do("new", rules="strict", level="easy")["game"]
        socket.play_greedily()
    player.post("/api/replay/", {"game": game})
    wait_until(lambda: not player.json("/api/history/")["grading"], "the grades", timeout=120)
    puzzle = player.post("/api/puzzles/next/").json()["puzzle"]
    assert player.post("/api/puzzles/answer/", {"puzzle": puzzle["id"], "run": []}).status == 200
    monday = earlier.date() - timedelta(earlier.weekday())
    weeks = [f"/api/club/{club}/", f"/api/club/{club}/?week={monday}"]
    return [*weeks, "/api/history/", "/api/progress/", "/api/rounds/", "/api/ways-in/"]


def play_matches(player, friend):
    """Beat a computer, which starts the ladder, and begin a match against a person."""
    with player.socket() as socket, friend.socket() as other:
        while not player.json("/api/progress/")["ladder"]["beaten"]:
            code = socket.do("match", opponent="divot", handicaps=False)["round"]
            for _ in range(3):
                socket.do("tee", round=code)
                socket.play_greedily()
                socket.act("hand_in")
        waiting = other.send("match")
        socket.do("match")
        other.reply(waiting)


def keep_progress(player):
    """Sign out, merge, import and erase. Returns the ways in, and the cookie that is none."""
    signed_out = player.cookie
    assert player.post("/api/sign-out-others/").status == 200
    key = player.post("/api/key/").json()["key"]
    options = player.post("/api/passkey/options/", {"label": "Zoë"}).json()
    passkey = Authenticator(origin=player.site.url, **PASSKEY).create(options)
    assert player.post("/api/passkey/", {"credential": passkey}).status == 200

    merged, imported = Player(player.site), Player(player.site)
    for each in (merged, imported):
        with each.socket() as socket:
            socket.do("daily", rules="classic")
            socket.play_greedily()
    ways = {"key": key, "signed_out_cookie": signed_out, "merged_cookie": merged.cookie}
    assert merged.post("/api/key/redeem/", {"key": key}).status == 200
    assert player.post("/api/import/", imported.json("/api/export/")).status == 200
    assert imported.post("/api/erase/").status == 200
    return ways


def browser_storage(site):
    """Another player's browser, with a daily begun, and a win and a game that are not yet sent."""
    with sync_playwright() as playwright:
        context = chromium.launch(playwright).new_context(base_url=site.url, **CALM)
        board = Board(context.new_page(), f"/daily/{MOMENT.date()}/relaxed/")
        board.press("m")
        board.draw_seen()
        board.visit("/deal/2/")
        board.key_in(*known_game()["moves"][:5])
        board.settled()
        board.go_offline()
        board.key_in(*known_game()["moves"][5:])
        board.deal_number("7")
        board.key_in("draw", "draw", "draw")
        board.shows(moves=3)
        return context.storage_state(indexed_db=True)


def dump(redis):
    read = {
        "string": redis.get,
        "hash": redis.hgetall,
        "list": lambda key: redis.lrange(key, 0, -1),
        "set": lambda key: sorted(redis.smembers(key)),
        "zset": lambda key: dict(redis.zrange(key, 0, -1, withscores=True)),
    }
    return {key: {redis.type(key): read[redis.type(key)](key)} for key in sorted(redis.keys())}


def main():
    with Site(clock=True) as site:
        player, friend = Player(site), Player(site)
        addresses = use_other_features(player, friend)
        play_matches(player, friend)
        ways_in = keep_progress(player)
        browser = browser_storage(site)
        code = play(player, friend)
        wait_until(lambda: not player.json("/api/history/")["grading"], "the grades", timeout=120)
        fixture = {
            "moment": MOMENT.isoformat(),
            "cookie": player.cookie,
            "round": code,
            "ways_in": ways_in,
            "browser": browser,
            "transfer": player.post("/api/transfer/").json()["url"].partition("#")[2],
            "shown": what_is_shown(player, code),
            "answers": {address: player.json(address) for address in addresses},
            "redis": dump(redis_of(site)),
        }
    # The computers' results are not stored: each worker has them play again.
    del fixture["shown"]["daily"]["opponents"]
    # Nor is what follows from their handicaps, which may be measured again.
    for form in fixture["answers"]["/api/history/"]["form"].values():
        del form["plays_like"], form["next"], form["playing_handicap"]
    mode = "w" if "--again" in sys.argv else "x"
    with (FOLDER / f"{SAMPLE}.json").open(mode, encoding="utf-8") as file:
        json.dump(fixture, file, separators=(",", ":"))
        file.write("\n")


if __name__ == "__main__":
    main()
