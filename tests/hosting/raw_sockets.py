"""Connections with no client library, which read only when a test tells them to."""

import contextlib
import socket

from benchmarks.players.connection import new_cookie


def raw_connection(site):
    raw = socket.socket()
    raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    raw.settimeout(60)
    raw.connect(("127.0.0.1", site.port))
    return raw


def handshake(site, version=13):
    return (
        f"GET /ws/play/ HTTP/1.1\r\nHost: 127.0.0.1:{site.port}\r\nOrigin: {site.url}\r\n"
        f"Cookie: {new_cookie(site.url)}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        f"Sec-WebSocket-Version: {version}\r\nSec-WebSocket-Key: {'A' * 22}==\r\n\r\n"
    ).encode()


def raw_socket(site):
    """A socket that reads only when told to, and answers no ping."""
    raw = raw_connection(site)
    raw.sendall(handshake(site))
    assert raw.recv(4096).startswith(b"HTTP/1.1 101")
    return raw


def read_to_the_end(raw):
    received = b""
    with contextlib.suppress(ConnectionResetError):
        while chunk := raw.recv(65536):
            received += chunk
    return received
