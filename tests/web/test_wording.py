"""Every message code in the source has words, and every command a handler."""

import ast
import re

import pytest

from game.app import ROUTER
from game.engine.messages import Message
from game.web.socket.protocol import Command
from game.web.wording import catalog
from tests.support.site import ROOT

TAKES_A_CODE = re.compile(
    "Message|(Malformed|IllegalMove|BadMessage|StaleVersion|NotFound|Expired|NotAllowed|Erased"
    "|RateLimited|Unavailable|Internal|Unreadable)Error"
)


def codes_in_source():
    for path in (ROOT / "game").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match node:
                case ast.Call(func=ast.Name(id=name), args=[ast.Constant(value=code), *_]):
                    if TAKES_A_CODE.fullmatch(name):
                        yield code


def test_every_code_has_words():
    codes = set(codes_in_source())

    assert {"stale_version", "thinking"} < codes
    assert [code for code in codes if not catalog.is_worded(code)] == []


def test_a_code_cannot_be_worded_twice():
    with pytest.raises(ValueError, match="stale_version"):
        catalog.register({"stale_version": "Other words"})


def test_every_command_has_a_handler_and_names_its_tag():
    def leaves(base):
        for subclass in base.__subclasses__():
            yield from leaves(subclass) if subclass.__subclasses__() else [subclass]

    assert set(leaves(Command)) == ROUTER.handlers.keys()
    assert all(command.__struct_config__.tag.islower() for command in ROUTER.handlers)


@pytest.mark.parametrize(
    ("text", "shown"), [("Dana", "Dana"), ("דנה", "\u2068דנה\u2069"), ("ليلى", "\u2068ليلى\u2069")]
)
def test_a_players_text_cannot_reorder_the_words_around_it(text, shown):
    assert catalog.word(Message("numbered_name", name=text, number="15")) == f"{shown} #15"
