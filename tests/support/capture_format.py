"""Record what this version stores: `python -m tests.support.capture_format`.

Run it once for each release that changes a format. The file it writes is never changed afterwards,
and tests/store/test_stored_formats.py opens every one of them.
"""

import json
from datetime import UTC, datetime

from tests.known import known_game
from tests.support.client import Player
from tests.support.site import ROOT, Site
from tests.support.stored import redis_of
from tests.support.waiting import wait_until

# The samples are numbered by release, whatever formats each one's documents have.
SAMPLE = 2
FOLDER = ROOT / "tests" / "data" / "formats"
MOMENT = datetime(2026, 12, 25, 12, tzinfo=UTC)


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
    with player.socket() as socket, friend.socket() as other:
        club = socket.do("club", name="Café Nine", zone="Europe/Berlin")["club"]
        other.do("join_club", club=club, zone="Pacific/Auckland")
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
    return [f"/api/club/{club}/", "/api/history/", "/api/progress/"]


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
        site.set_time(MOMENT)
        player, friend = Player(site), Player(site)
        addresses = use_other_features(player, friend)
        code = play(player, friend)
        wait_until(lambda: not player.json("/api/history/")["grading"], "the grades", timeout=120)
        fixture = {
            "moment": MOMENT.isoformat(),
            "cookie": player.cookie,
            "round": code,
            "transfer": player.post("/api/transfer/").json()["url"].partition("#")[2],
            "shown": what_is_shown(player, code),
            "answers": {address: player.json(address) for address in addresses},
            "redis": dump(redis_of(site)),
        }
    FOLDER.mkdir(exist_ok=True)
    with (FOLDER / f"{SAMPLE}.json").open("x", encoding="utf-8") as file:
        json.dump(fixture, file, separators=(",", ":"))
        file.write("\n")


if __name__ == "__main__":
    main()
