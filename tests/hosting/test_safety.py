import json
import re
import socket
from http.cookies import SimpleCookie

import pytest
from django.urls import get_resolver
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from benchmarks.players.connection import command, new_cookie
from golfsite import folders
from tests.hosting.commands import fetch
from tests.support.site import DAILY_SEED
from tests.support.waiting import wait_until

TOKEN = "a" * 32


@pytest.mark.parametrize("path", ["/", "/daily/", "/round/", "/stats/", "/faq/", "/nowhere/"])
def test_every_page_has_a_strict_policy(site, path):
    headers = fetch(site, path).headers
    policy = headers["Content-Security-Policy"]
    assert "default-src 'self'; script-src 'self'; style-src 'self';" in policy
    assert policy.endswith("connect-src 'self'")
    assert "unsafe" not in policy
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert headers["Referrer-Policy"] == "same-origin"


def test_the_cookie_is_private_and_lasts_400_days(site):
    response = fetch(site, "/")
    cookie = SimpleCookie("; ".join(response.headers.get_all("Set-Cookie")))["golf_player"]
    assert (cookie["httponly"], cookie["samesite"], cookie["secure"]) == (True, "Lax", "")
    assert int(cookie["max-age"]) == 400 * 24 * 60 * 60
    assert "Strict-Transport-Security" not in response.headers


def test_only_the_language_switch_is_exempt_from_csrf_protection():
    def views(patterns):
        for pattern in patterns:
            yield from (
                views(pattern.url_patterns) if pattern.callback is None else [pattern.callback]
            )

    found = list(views(get_resolver().url_patterns))
    assert found
    assert [v.__name__ for v in found if getattr(v, "csrf_exempt", False)] == ["set_language"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 403),
        ({"X-CSRFToken": TOKEN, "Origin": "http://127.0.0.1:1"}, 403),
        ({"X-CSRFToken": TOKEN}, 200),
    ],
)
def test_a_post_needs_the_token_and_the_sites_own_origin(site, headers, status):
    headers = {"Cookie": f"{new_cookie(site.url)}; csrftoken={TOKEN}", **headers}
    assert fetch(site, "/api/stats/reset/", headers, "POST", "{}").status == status


def test_a_strangers_name_for_this_machine_gets_no_page_and_no_socket(site):
    host = f"rebound.example.org:{site.port}"
    response = fetch(site, "/", {"Host": host})
    assert (response.status, "GOLF_ALLOWED_HOSTS" in response.text) == (400, True)
    with pytest.raises(InvalidStatus, match="403"):
        socket_under_the_name(site, host)


def socket_under_the_name(site, host):
    return connect(
        f"ws://{host}/ws/play/",
        sock=socket.create_connection(("127.0.0.1", site.port)),
        origin=f"http://{host}",
        additional_headers={"Cookie": new_cookie(site.url)},
    )


def test_a_phone_on_the_network_needs_no_setting(site):
    host = f"192.168.1.20:{site.port}"
    assert fetch(site, "/", {"Host": host}).status == 200
    with socket_under_the_name(site, host) as client:
        client.send(json.dumps(command("open")))
        assert json.loads(client.recv(60))["type"] == "board"


def test_a_client_cannot_move_the_sites_links(site):
    assert "/elsewhere" not in fetch(site, "/faq/", {"Daphne-Root-Path": "/elsewhere"}).text


def test_by_default_only_the_one_port_is_open_and_on_loopback(site):
    listening = {
        tuple(connection.laddr)
        for process in site.processes()
        for connection in process.net_connections("inet")
        if connection.status == "LISTEN"
    }
    assert listening == {("127.0.0.1", site.port)}
    assert fetch(site, "/metrics").status == 404


def test_logs_hold_no_secret_cookie_or_code(breakable_site, new_player):
    site = breakable_site
    assert site.env["GOLF_LOG_LEVEL"] == "debug"
    player = new_player(site)
    code = player.ask(command("round", rules="classic", holes=1))["round"]
    headers = {"Cookie": f"{player.cookie}; csrftoken={TOKEN}", "X-CSRFToken": TOKEN}
    link = json.loads(fetch(site, "/api/transfer/", headers, "POST", "{}").body)["url"]
    transfer = link.partition("#")[2]
    fetch(site, "/api/transfer/redeem/", headers, "POST", json.dumps({"code": transfer}))
    for path in (f"/round/{code}/", f"/round/{code}", f"/round/{code}/x", f"/?c={transfer}"):
        for method in ("GET", "POST", "DELETE"):
            fetch(site, path, {"Cookie": player.cookie}, method)
            fetch(site, path, headers, method)
    fetch(site, "/robots.txt")
    wait_until(lambda: "GET /robots.txt" in site.log, "the last request to be logged")
    assert re.search(r"GET /round/<\S+>/ 200", site.log)
    key = folders.stored_secret(site.data_dir)
    for secret in (code, transfer, player.cookie.partition("=")[2], key, DAILY_SEED):
        assert secret not in site.log
