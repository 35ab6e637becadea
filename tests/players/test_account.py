from datetime import timedelta

import pytest

from game.model.errors import NotFoundError
from game.players import transfers
from tests.support.client import Player
from tests.support.in_process import new_caller
from tests.support.stored import id_of, redis_of


def test_a_bad_rename_keeps_the_old_name_and_a_blank_one_restores_the_first(site):
    player = Player(site)
    generated = player.json("/api/progress/")["name"]
    player.post("/api/name/", {"name": "Putt Putt"})

    for body in ({"name": "x" * 21}, {"name": 7}, b"[", b"\xff"):
        assert player.post("/api/name/", body).json()["code"] == "bad_message"

    assert player.json("/api/progress/")["name"] == "Putt Putt"
    assert player.post("/api/name/", {"name": ""}).json() == {"name": generated}


@pytest.mark.parametrize("path", ["stats/reset", "name", "transfer", "transfer/redeem", "erase"])
def test_changes_need_a_post_with_the_csrf_token(site, path):
    player = Player(site)

    assert player.post(f"/api/{path}/", csrf=False).status == 403
    assert player.get(f"/api/{path}/").status == 405


def offer(player):
    return player.post("/api/transfer/").json()["url"].split("/transfer/#")[1]


def test_a_transfer_link_works_once(site, tab, open_socket):
    game = tab.do("open")["game"]
    tab.move("draw")
    round_code = tab.do("round", rules="classic", holes=3)["round"]
    code, phone = offer(tab.player), Player(site)
    phone.get("/transfer/")
    assert phone.stats()["played"] == 0

    phone.post("/api/transfer/redeem/", {"code": code})

    assert phone.stats()["played"] == 1
    assert open_socket(phone).do("open")["game"] == game
    assert [each["round"] for each in phone.json("/api/progress/")["rounds"]] == [round_code]
    assert Player(site).post("/api/transfer/redeem/", {"code": code}).status == 404
    assert code not in site.log


def test_a_transfer_link_lasts_ten_minutes(clocked):
    codes = [offer(Player(clocked)) for _ in range(2)]

    def redeem(code, minutes):
        clocked.set_time(clocked.noon + timedelta(minutes=minutes))
        return Player(clocked).post("/api/transfer/redeem/", {"code": code}).status

    assert (redeem(codes[0], 9), redeem(codes[1], 11)) == (200, 404)


def test_the_download_and_erase_cover_everything(clocked, open_socket):
    tab, friend = open_socket(clocked), open_socket(clocked)
    player, player_id = tab.player, id_of(tab.player)
    tab.do("open")
    for _ in range(60):
        tab.do("new", rules="classic")
    tab.do("daily", rules="relaxed")
    tab.play_greedily()
    code = tab.do("round", rules="classic", holes=3)["round"]
    friend.do("join", round=code)
    tab.do("tee", round=code)
    tab.act("hand_in")
    player.post("/api/name/", {"name": "Gone Soon"})

    download = player.json("/api/export/")
    assert player.post("/api/erase/").status == 200

    kinds = sorted(board["kind"] for board in download["games"])
    assert kinds == ["daily", "hole", *["ordinary"] * 61]
    assert (download["name"], download["rounds"][0]["strokes"]) == ("Gone Soon", [35])
    assert download["days"][0]["date"] == clocked.today
    assert player.cookie == ""
    assert friend.player.json(f"/api/daily/{clocked.today}/relaxed/")["players"] == 0
    assert friend.push("scorecard", lambda card: card["players"][0]["left"])
    redis = redis_of(clocked)
    read = {"hash": redis.hgetall, "zset": lambda key: redis.zrange(key, 0, -1)}
    everything = [(key, read.get(redis.type(key), str)(key)) for key in redis.scan_iter()]
    assert player_id not in str(everything)


async def test_a_transfer_can_be_redeemed_again_by_the_browser_that_lost_the_reply(
    services, caller
):
    code, phone = await transfers.offer(caller), new_caller(services)

    assert [(await transfers.redeem(phone, code)).player for _ in range(2)] == [
        caller.player_id
    ] * 2
    with pytest.raises(NotFoundError):
        await transfers.redeem(new_caller(services), code)
