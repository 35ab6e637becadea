import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed, InvalidStatus

from game.app import ROUTER
from game.model.errors import BadMessageError
from game.web.socket.router import read_envelope
from tests.support.client import Player

UNREADABLE = [
    "",
    "play",
    "[]",
    "null",
    '"draw"',
    "{",
    '{"type": "draw"}',
    '{"type": "ping", "id": 7}',
    '{"type": "ping", "id": "\\ud800"}',
    '{"type": "ping", "id": "x"} trailing',
    '{"a":' + "[" * 4000,
    b'{"type": "ping", "id": "binary"}',
]


def test_unreadable_frames_get_an_error_and_the_socket_lives(tab):
    before = tab.do("open")

    for frame in UNREADABLE:
        tab.connection.send(frame)
        assert tab.push("error")["code"] == "bad_message", frame

    assert tab.do("open") == before


@pytest.mark.parametrize(
    ("kind", "fields", "code"),
    [
        ("shuffle", {}, "bad_message"),
        ("play", {}, "bad_message"),
        ("play", {"card": "1X"}, "bad_message"),
        ("play", {"card": "draw"}, "bad_message"),
        ("play", {"card": ["AC"]}, "bad_message"),
        ("draw", {"version": "0"}, "bad_message"),
        ("draw", {"version": False}, "bad_message"),
        ("rewind", {"moves": -1}, "bad_message"),
        ("visible", {"visible": "no"}, "bad_message"),
        ("new", {"rules": "hard"}, "bad_message"),
        ("new", {"rules": "classic", "deal": 2}, "bad_message"),
        ("new", {"rules": "classic", "deal": "0"}, "bad_message"),
        ("new", {"rules": "classic", "deal": "2", "level": "easy"}, "bad_message"),
        ("daily", {"rules": "classic", "date": "2026-02-30"}, "bad_message"),
        ("daily", {"rules": "classic", "date": "20260101"}, "bad_message"),
        ("round", {"rules": "classic", "holes": 2}, "bad_message"),
        ("play", {"card": "6S"}, "illegal_move"),
        ("play", {"card": "3S"}, "illegal_move"),
        ("undo", {}, "illegal_move"),
        ("redo", {}, "illegal_move"),
        ("rewind", {"moves": 1}, "illegal_move"),
        ("practice", {"moves": 1}, "illegal_move"),
        ("draw", {"version": 1}, "stale_version"),
        ("hint", {"version": -1}, "stale_version"),
        ("hand_in", {}, "not_allowed"),
        ("review", {}, "not_allowed"),
        ("daily", {"rules": "classic", "date": "9999-12-31"}, "not_allowed"),
        ("join", {"round": "{nowhere}"}, "not_found"),
    ],
)
def test_a_refused_command_gets_its_code_and_the_unchanged_board(tab, kind, fields, code):
    before = tab.do("new", rules="classic", deal="2")

    reply = tab.ask(kind, **{**tab.turn, **fields})

    assert (reply["type"], reply["code"], reply["board"]) == ("error", code, before)
    assert reply["message"].endswith(".")
    assert tab.do("open") == before


MULTIPART = b'--x\r\nContent-Disposition: form-data; name="name"\r\n\r\nSam\r\n--x--\r\n'
MANY_FIELDS = "&".join(["a=1"] * 1001)


@pytest.mark.parametrize(
    ("path", "content_type", "body"),
    [
        ("name/", "multipart/form-data; boundary=x", MULTIPART),
        ("transfer/redeem/", "multipart/form-data; boundary=x", MULTIPART),
        ("name/", "multipart/form-data", MULTIPART),
        ("name/", "application/x-www-form-urlencoded", MANY_FIELDS.encode()),
        ("name/", "application/x-www-form-urlencoded; charset=latin-1", b"name=Sam"),
        pytest.param(f"history/?{MANY_FIELDS}", "", None, id="history"),
        pytest.param(f"calendar/?{MANY_FIELDS}", "", None, id="calendar"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_request_that_cannot_be_read_is_a_bad_message(site, path, content_type, body):
    player, logged = Player(site), len(site.log)
    headers = {"Content-Type": content_type, "X-CSRFToken": player.cookies["csrftoken"]}

    page = player._request(f"/api/{path}", body, headers)

    assert (page.status, page.json()["code"]) == (400, "bad_message")
    assert "Traceback" not in site.log[logged:]


def test_unknown_fields_are_ignored(tab):
    tab.do("new", rules="classic", deal="2")

    assert tab.act("draw", score=9999, elapsed_ms=1, status="won")["score"] == 0


def test_a_frame_over_4_kb_is_refused_and_changes_nothing(tab, open_socket):
    tab.do("open")

    with pytest.raises(ConnectionClosed):
        tab.ask("draw", **tab.turn, padding="x" * 4096)

    assert open_socket(tab.player).do("open")["moves"] == 0


@pytest.mark.parametrize(
    "origin",
    [
        "http://example.invalid",
        "http://127.0.0.1:1",
        "http://127.0.0.1",
        "null",
        "http://[",
        "{}.x",
    ],
)
def test_foreign_origins_get_403(site, origin):
    with pytest.raises(InvalidStatus, match="403"):
        Player(site).socket(origin=origin.format(site.url))


def test_the_same_host_under_another_scheme_gets_403(site):
    with pytest.raises(InvalidStatus, match="403"):
        Player(site).socket(origin=site.url.replace("http", "https"))


def test_a_forged_cookie_gets_403(site):
    with pytest.raises(InvalidStatus, match="403"):
        Player(site, Player(site).cookie[:-4] + "0000").socket()


values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=30),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner),
    max_leaves=4,
)
KINDS = ["open", "new", "daily", "play", "draw", "rewind", "visible", "practice", "round", "tee"]
FIELDS = ["game", "version", "card", "rules", "deal", "date", "moves", "visible", "holes", "round"]
fuzzing = settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))


@settings(fuzzing, max_examples=150)
@given(st.text() | values.map(json.dumps))
def test_the_parser_refuses_any_text_that_is_no_command(text):
    with pytest.raises(BadMessageError):
        ROUTER.read(text)
    assert all(part is None or isinstance(part, str) for part in read_envelope(text))


@settings(fuzzing, max_examples=100)
@given(st.sampled_from(KINDS), st.dictionaries(st.sampled_from(FIELDS), values, max_size=3))
def test_no_field_value_is_a_fault_of_the_server(tab, kind, fields):
    if tab.board is None:
        tab.do("open")
    command = {"type": kind, "id": f"fuzz{len(tab.frames)}", **tab.turn, **fields}

    tab.connection.send(json.dumps(command))

    reply = tab.next(lambda frame: frame["re"] == command["id"] or frame["type"] == "error")
    assert reply.get("code") != "unavailable"
