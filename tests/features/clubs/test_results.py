"""A club's results, for a program."""

import subprocess
import sys
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

from game.features.daily.store import day_key
from game.store import codec
from tests.features.daily.playing import DEAL
from tests.known import known_game
from tests.support.client import Player
from tests.support.stored import redis_of

PROGRAM = Path(__file__).parents[3] / "examples" / "club_result.py"


async def test_a_member_with_no_place_never_sorts_above_the_leader(founder, code):
    await founder.invite(code)
    await founder.open()
    await founder.lose()

    rows = (await founder.week(code)).week["classic"]

    assert [(row.place, row.total) for row in rows] == [(1, 10), (None, 0)]


def test_the_first_program_gets_a_final_result_by_a_link_that_only_reads(clocked):
    ann, stranger, monday = Player(clocked), Player(clocked), clocked.noon.date()
    with redis_of(clocked) as redis:
        redis.set(day_key(monday, "classic", "deal"), codec.encode(DEAL))
    ann.post("/api/name/", {"name": "Ann"})
    with ann.socket() as socket:
        code = socket.do("club", name="Family")["club"]
        socket.do("daily", rules="classic")
        socket.move(*known_game()["moves"])
    link = ann.post(f"/api/club/{code}/results-link/").json()["link"]
    path = urlsplit(link).path

    def run():
        command = [sys.executable, PROGRAM, link, str(monday)]
        return subprocess.run(command, capture_output=True, text=True, check=False, timeout=60)

    assert run().stderr == "That week is not final yet.\n"
    clocked.set_time(clocked.noon + timedelta(days=8))
    assert run().stdout == f"Family, week of {monday}\nclassic 1. Ann 59\n"

    assert ann.json(f"/api/club/{code}/?week={monday}")["final"] is True
    assert ann.json(f"/api/club/{code}/")["final"] is False
    assert stranger.json(f"{path}?week=2001-01-01")["week"] == {"classic": [], "relaxed": []}
    assert [stranger.get(f"{path}?week={w}").status for w in ("2001-01-02", "soon")] == [400, 400]
    assert stranger.post(f"/api/club/{code}/results-link/").status == 403
    assert stranger.get(f"/club/{path.split('/')[-2]}/").status == 404
    with ann.socket() as socket:
        socket.do("replace_link", club=code)
    assert stranger.get(path).status == 404
