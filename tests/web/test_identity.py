"""The cookie is a player's only key: it is never destroyed, and never outlives an erase."""

import pytest
from django.core import signing
from django.http import HttpResponse
from websockets.exceptions import ConnectionClosed

from game.model.access import Credential
from game.web import cookie
from tests.support.client import COOKIE, Player
from tests.support.stored import id_of, redis_of

OTHER_SITES_COOKIE = signing.dumps({"format": 1, "player": "abc"}, key="another site's key")


def test_another_sites_cookie_is_kept_and_this_site_uses_its_own(site, open_socket):
    player = Player(site, OTHER_SITES_COOKIE)
    player.get("/")
    game = open_socket(player).do("open")["game"]

    player.get("/")
    assert open_socket(player).do("open")["game"] == game
    player.post("/api/transfer/redeem/", {"code": transfer_code(other := Player(site))})
    assert (id_of(player), open_socket(player).do("open")["game"]) == (id_of(other), game)
    assert player.post("/api/erase/").status == 200
    assert [value for name, value in player.cookies.items() if COOKIE in name and value] == [
        OTHER_SITES_COOKIE
    ]


def test_the_second_site_keeps_its_player_when_the_first_ones_cookie_goes(site, open_socket):
    player = Player(site, OTHER_SITES_COOKIE)
    player.get("/")
    game = open_socket(player).do("open")["game"]

    del player.cookies[COOKIE]
    player.get("/")

    assert open_socket(player).do("open")["game"] == game


def transfer_code(player):
    return player.post("/api/transfer/").json()["url"].partition("#")[2]


def test_erasing_cancels_transfer_links(site):
    erased, other = Player(site), Player(site)
    code, own_id = transfer_code(erased), id_of(other)
    erased.post("/api/erase/")

    refusal = other.post("/api/transfer/redeem/", {"code": code})

    assert (refusal.status, id_of(other)) == (404, own_id)
    assert "erased" in refusal.json()["message"]


def test_other_devices_are_told_of_an_erase_and_lose_the_identity(
    site, second_machine, open_socket
):
    player = Player(site)
    phone, old_id = player.on(second_machine), id_of(player)
    connected = open_socket(phone)
    connected.do("open")

    player.post("/api/erase/")

    for socket in (connected, open_socket(phone)):
        socket.push("erased")
        with pytest.raises(ConnectionClosed, match="4410"):
            socket.push("erased")
    assert Player(site, phone.cookie).get("/api/stats/").json()["classic"]["played"] == 0
    phone.get("/")
    assert (id_of(phone) != old_id, phone.cookies["golf_erased"]) == (True, "1")
    assert open_socket(phone).do("open")["moves"] == 0
    assert redis_of(site).keys(f"*{old_id}*") == []


def test_a_cached_page_gets_its_cookies_from_the_session_route(site, open_socket):
    player = Player(site)
    player.cookies.clear()

    assert player.json("/api/session/") == {"owner": None}

    assert player.cookies.keys() == {COOKIE, "csrftoken"}
    assert (
        player.json("/api/session/")["owner"] == open_socket(player).ask("open")["record"]["owner"]
    )


def test_a_handshake_that_lost_its_upgrade_is_named_in_the_log(site):
    assert Player(site).get("/ws/play/").status == 426
    assert "cannot open its WebSocket" in site.log


def test_a_redis_error_that_will_not_pass_is_internal(site, tab):
    redis_of(site).set(f"golf:{{p:{id_of(tab.player)}}}:expiry", "not a set", ex=60)

    assert tab.refusal("new") == "internal"
    assert tab.player.get("/api/export/").json()["code"] == "internal"
    assert "Traceback" in site.log
    assert "WRONGTYPE" in site.log


@pytest.mark.parametrize("others", [{}, {COOKIE: OTHER_SITES_COOKIE}])
def test_a_cookie_of_a_former_key_is_read_and_signed_anew(settings, others):
    first = Credential(player="first")

    def after_a_visit(cookies):
        response = HttpResponse()
        cookie.remember(cookies, response, first)
        return cookies | {name: each.value for name, each in response.cookies.items()}

    old = after_a_visit(others)
    settings.SECRET_KEY_FALLBACKS, settings.SECRET_KEY = [str(settings.SECRET_KEY)], "a new key"
    assert cookie.credential_in(old) == first
    renewed = after_a_visit(old)
    settings.SECRET_KEY_FALLBACKS = []

    assert (cookie.credential_in(old), cookie.credential_in(renewed)) == (None, first)


def test_the_session_route_also_sends_a_csrf_token_that_works(site):
    player = Player(site)
    token = player.get("/api/session/").headers["X-CSRFToken"]

    assert player._request("/api/stats/reset/", b"{}", {"X-CSRFToken": token}).status == 200
