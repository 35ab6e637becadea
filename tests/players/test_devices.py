"""Keys, signing out and borrowed devices, through a real site."""

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.client import Player
from tests.support.stored import id_of, redis_of


@pytest.fixture
def one_game(site, open_socket):
    """A new player who has begun one game, and its socket."""

    def begin():
        tab = open_socket(site)
        tab.do("open")
        tab.move("draw")
        return tab.player, tab

    return begin


def key_of(player):
    return player.post("/api/key/").json()["key"]


def test_a_key_joins_two_devices_and_an_old_cookie_follows(site, one_game, open_socket):
    (laptop, _), (phone, tab) = one_game(), one_game()
    key, old_cookie = key_of(laptop), Player(site, phone.cookie)
    former_owner = tab.do("ping")["owner"]

    assert phone.post("/api/key/redeem/", {"key": key.lower()}).status == 200

    assert [each.stats()["played"] for each in (laptop, phone, old_cookie)] == [2, 2, 2]
    with pytest.raises(ConnectionClosed, match="4409"):
        tab.push("board")
    assert open_socket(old_cookie).do("ping")["former_owners"] == [former_owner]
    assert old_cookie.post("/api/key/redeem/", {"key": key}).status == 200
    assert (id_of(old_cookie), laptop.stats()["played"]) == (id_of(laptop), 2)
    assert key.replace("-", "") not in str(list(redis_of(site).scan_iter("*login*"))) + site.log


def test_a_transfer_link_merges_and_can_be_sent_again(site, one_game):
    (laptop, _), (phone, _) = one_game(), one_game()
    code = laptop.post("/api/transfer/").json()["url"].partition("#")[2]
    lost_the_reply = Player(site, phone.cookie)

    for device in (phone, lost_the_reply):
        assert device.post("/api/transfer/redeem/", {"code": code}).status == 200
    assert lost_the_reply.stats()["played"] == 2


def test_a_borrowed_device_keeps_its_own_player(one_game):
    (guest, _), (device, _) = one_game(), one_game()
    owner_id = id_of(device)

    device.post("/api/key/redeem/", {"key": key_of(guest), "merge": False})
    device.get("/")
    assert (id_of(device), device.stats()["played"]) == (id_of(guest), 1)

    device.post("/api/forget-device/")
    assert (id_of(device), device.stats()["played"]) == (owner_id, 1)
    device.post("/api/forget-device/")
    assert (device.cookie, guest.stats()["played"]) == ("", 1)


def test_signing_out_ends_every_other_cookie_socket_and_link(site, one_game, open_socket):
    (player, _), (merged, _) = one_game(), one_game()
    key, alias = key_of(player), Player(site, merged.cookie)
    merged.post("/api/key/redeem/", {"key": key})
    thief = Player(site, player.cookie)
    thief.post("/api/sign-out-others/", {"prepare": True})
    code = thief.post("/api/transfer/").json()["url"].partition("#")[2]
    (tab := open_socket(thief)).do("open")

    assert player.post("/api/sign-out-others/").status == 200

    with pytest.raises(ConnectionClosed):
        tab.push("erased")
    for other in (thief, merged, alias):
        assert other.get("/api/export/").status == 403
        assert open_socket(other).push("erased")
        other.get("/")
        assert (other.stats()["played"], other.cookies["golf_erased"]) == (0, "signed-out")
    assert thief.post("/api/transfer/redeem/", {"code": code}).status == 404
    (own := open_socket(player)).do("open")
    assert own.move("draw")["moves"] == 2
    assert merged.post("/api/key/redeem/", {"key": key}).status == 200
    assert merged.stats()["played"] == 2


def test_a_sign_out_whose_reply_is_lost_keeps_the_device_that_asked(site, one_game):
    player, _ = one_game()
    other = Player(site, player.cookie)
    player.post("/api/sign-out-others/", {"prepare": True})
    lost_the_reply = Player(site, player.cookie)

    player.post("/api/sign-out-others/")

    assert (lost_the_reply.stats()["played"], other.get("/api/stats/").status) == (1, 403)
