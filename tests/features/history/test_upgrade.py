"""The games that release 1.0 still held appear in the history."""

import json

from tests.store.test_stored_formats import site_holding
from tests.support.capture_format import FOLDER
from tests.support.client import Player


def test_each_ended_game_is_listed_and_opens_its_replay(redis_server):
    sample = json.loads((FOLDER / "1.json").read_text(encoding="utf-8"))
    with site_holding(sample, redis_server) as site:
        player = Player(site, sample["cookie"])
        games = player.json("/api/history/")["games"]
        assert sorted(game["kind"] for game in games) == ["daily", "hole", "hole", "ordinary"]
        (won,) = (game for game in games if game["kind"] == "ordinary")
        assert (won["deal"], won["won"], won["unaided"]) == ("2", True, False)
        for game in games:
            assert f"{game['score']} points" in player.get(f"/history/{game['game']}/").text
