"""Record what this version stores: `python -m tests.support.capture_format`.

Run it once for each new format number. The file it writes is never changed afterwards, and
tests/store/test_stored_formats.py opens every one of them.
"""

import json
from datetime import UTC, datetime

from redis import Redis

from tests.known import known_game
from tests.support.client import Player
from tests.support.site import ROOT, Site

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
    """Leave one of each kind of stored thing. Returns the round's code."""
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


def dump(redis):
    read = {
        "string": redis.get,
        "hash": redis.hgetall,
        "set": lambda key: sorted(redis.smembers(key)),
        "zset": lambda key: dict(redis.zrange(key, 0, -1, withscores=True)),
    }
    return {key: {redis.type(key): read[redis.type(key)](key)} for key in sorted(redis.keys())}


def main():
    with Site(clock=True) as site:
        site.set_time(MOMENT)
        player = Player(site)
        code = play(player, Player(site))
        fixture = {
            "moment": MOMENT.isoformat(),
            "cookie": player.cookie,
            "round": code,
            "transfer": player.post("/api/transfer/").json()["url"].partition("#")[2],
            "shown": what_is_shown(player, code),
            "redis": dump(Redis.from_url(site.redis_url, decode_responses=True, protocol=2)),
        }
    FOLDER.mkdir(exist_ok=True)
    with (FOLDER / f"{SAMPLE}.json").open("x", encoding="utf-8") as file:
        json.dump(fixture, file, ensure_ascii=False, separators=(",", ":"))
        file.write("\n")


if __name__ == "__main__":
    main()
