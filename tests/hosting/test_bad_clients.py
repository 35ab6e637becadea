"""Clients that send too much, read nothing or fall silent cost little, and only themselves."""

import json
import socket
import struct

import psutil
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from benchmarks.players.connection import command, get_json, new_cookie
from tests.hosting.commands import fetch
from tests.hosting.playing import open_socket
from tests.hosting.raw_sockets import handshake, raw_connection, raw_socket, read_to_the_end
from tests.support.waiting import wait_until

PING = Frame(Opcode.TEXT, b'{"type":"ping","id":"%s"}' % (b"x" * 100)).serialize(mask=True)
OPEN = Frame(Opcode.TEXT, b'{"type":"open","id":"%s"}' % (b"x" * 128)).serialize(mask=True)
FLOOD_BYTES = 200_000_000


def flood(raw, data):
    for _ in range(FLOOD_BYTES // len(data)):
        raw.sendall(data)


@pytest.fixture
def unharmed(site, new_player):
    """Afterwards a bystander plays on, memory has not grown and nothing has crashed."""
    bystander, (worker,) = new_player(site), site.workers()
    memory, logged = worker.memory_info().rss, len(site.log)
    yield bystander
    bystander.move()
    assert worker.memory_info().rss - memory < 10_000_000
    assert "Traceback" not in site.log[logged:]


def test_a_frame_of_4_kb_is_taken_and_one_byte_more_is_not(site, unharmed):
    text = json.dumps(command("ping"))
    with open_socket(site, new_cookie(site.url)) as client:
        client.send(text.ljust(4096))
        assert json.loads(client.recv(60))["type"] == "pong"
        client.send(text.ljust(4097))
        with pytest.raises(ConnectionClosed) as closed:
            client.recv(60)
    assert closed.value.rcvd.code == 1009


def test_the_server_may_send_more_than_4_kb(unharmed):
    while not unharmed.replay.is_over:
        unharmed.move()
    review = unharmed.ask(command("review", game=unharmed.replay.game))
    assert review["type"] == "review"
    assert len(json.dumps(review, separators=",:")) > 4096
    unharmed.replay.confirm("undo", unharmed.ask(unharmed.replay.command("undo"))["board"])


def test_fragments_count_together(site, unharmed):
    with open_socket(site, new_cookie(site.url)) as client, pytest.raises(ConnectionClosed):  # noqa: PT012
        client.send([" " * 3000] * 2)
        client.recv(60)


def test_a_burst_is_answered_in_full_and_in_order(site, unharmed):
    frames = [command("ping") for _ in range(300)]
    with open_socket(site, new_cookie(site.url), max_queue=None) as client:
        for frame in frames:
            client.send(json.dumps(frame))
        assert [json.loads(client.recv(60))["re"] for _ in frames] == [f["id"] for f in frames]


def test_a_client_whose_buffer_fills_for_a_moment_loses_nothing(site, unharmed):
    # Twisted reports one frame of over 64 KB in the same way as these half a million bytes.
    frames = [*({"type": "ping", "id": f"{n:0128}"} for n in range(2500)), command("open")]
    cookie = new_cookie(site.url)
    with open_socket(site, cookie, sock=raw_connection(site), max_queue=1) as client:
        for frame in frames:
            client.send(json.dumps(frame))
        wait_until(lambda: get_json(f"{site.url}/api/export/", cookie)["games"], "the last reply")
        assert [json.loads(client.recv(60))["re"] for _ in frames] == [f["id"] for f in frames]


def test_a_client_that_floods_and_never_reads_is_dropped(site, unharmed):
    with raw_socket(site) as raw, pytest.raises(ConnectionError):
        flood(raw, OPEN * 1000)


def test_a_flood_waits_in_the_senders_buffers(site, unharmed):
    unanswered = Frame(Opcode.PONG, b"x" * 125).serialize(mask=True)
    with raw_socket(site) as raw:
        raw.settimeout(1)
        with pytest.raises(TimeoutError):
            flood(raw, unanswered * 10_000)
        unharmed.move()


def test_a_client_that_asks_for_pages_and_never_reads_is_dropped(site, unharmed):
    with raw_connection(site) as raw, pytest.raises(ConnectionError):
        flood(raw, b"GET /static/css/site.css HTTP/1.1\r\nHost: localhost\r\n\r\n" * 100)


@pytest.mark.parametrize("kind", ["socket", "page"])
def test_a_reset_that_arrives_with_data_is_noticed(kind, site, unharmed):
    (worker,) = site.workers()
    raw = raw_socket(site) if kind == "socket" else raw_connection(site)
    unharmed.move()  # by its reply, the connection has been accepted
    worker.suspend()
    try:
        wait_until(lambda: worker.status() == psutil.STATUS_STOPPED, "the worker to freeze")
        raw.sendall(PING if kind == "socket" else b"GET /faq/ HTTP/1.1\r\nHost: localhost\r\n\r\n")
        raw.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        raw.close()
    finally:
        worker.resume()
    assert fetch(site, "/faq/").status == 200


def test_a_malformed_handshake_is_refused_quietly(site, unharmed):
    with raw_connection(site) as raw:
        raw.sendall(handshake(site, version=99))
        assert read_to_the_end(raw).startswith(b"HTTP/1.1 400")


@pytest.mark.parametrize("body", [bytes(65_537), [bytes(40_000)] * 500], ids=["sized", "chunked"])
def test_a_large_request_body_is_refused(body, site, unharmed):
    assert fetch(site, "/api/name/", method="POST", body=body).status == 413


def test_a_huge_body_is_refused_before_it_is_sent(site, unharmed):
    with raw_connection(site) as raw:
        raw.sendall(b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9000000000\r\n\r\n")
        assert read_to_the_end(raw).startswith(b"HTTP/1.1 413")
