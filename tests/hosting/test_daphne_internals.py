"""The private names that golfsite/server/daphne relies on. Run this before raising a version cap.

These say which name has changed. test_bad_clients.py shows what each one protects.
"""

import ast

from autobahn.twisted.websocket import WebSocketServerFactory, WebSocketServerProtocol
from twisted.internet.testing import StringTransport
from twisted.web.http import HTTPChannel
from websockets.frames import Close

from tests.support.site import ROOT


def test_no_other_private_name_is_used():
    own, used = set(), set()
    for path in (ROOT / "golfsite/server/daphne").glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.FunctionDef):
                own.add(node.name)
            elif isinstance(node, ast.Attribute) and node.attr.startswith("_"):
                is_on_self = isinstance(node.value, ast.Name) and node.value.id == "self"
                (own if is_on_self and isinstance(node.ctx, ast.Store) else used).add(node.attr)
    assert used - own == {"_waitingForTransport", "_fail_connection", "_path"}


def test_twisted_notes_that_a_client_has_stopped_reading():
    channel = HTTPChannel()
    channel.makeConnection(StringTransport())
    assert channel._waitingForTransport is False
    channel.pauseProducing()
    assert channel._waitingForTransport is True
    channel.resumeProducing()
    assert channel._waitingForTransport is False


def test_autobahn_fails_a_connection_with_the_close_code_it_is_given():
    factory = WebSocketServerFactory()
    factory.protocol = WebSocketServerProtocol
    factory.setProtocolOptions(failByDrop=False, openHandshakeTimeout=0, closeHandshakeTimeout=0)
    protocol, transport = factory.buildProtocol(None), StringTransport()
    protocol.makeConnection(transport)
    protocol.state, protocol.websocket_version = protocol.STATE_OPEN, 13
    protocol._fail_connection(1009, "Too big")
    assert Close.parse(transport.value()[2:]) == Close(1009, "Too big")
    assert protocol.failedByMe
