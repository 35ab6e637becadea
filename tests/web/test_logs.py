import logging

import pytest

from golfsite.logs import ShortenSecrets

PLAYER = "0123456789abcdef" * 2


@pytest.mark.parametrize(
    ("key", "logged"),
    [
        (f"golf:{{r:AbCdEfGh12345678}}:card seat {PLAYER}", "golf:{r:Ab*}:card seat 01234567*"),
        ("golf:{c:AbCdEfGh}:club", "golf:{c:Ab*}:club"),
        ("golf:replay:AbCdEfGh12345678", "golf:replay:AbCd*"),
        (f"golf:{{p:{PLAYER}}}:player", "golf:{p:01234567*}:player"),
        ("golf:{d:2026-12-29:classic}:deal", "golf:{d:2026-12-29:classic}:deal"),
    ],
)
def test_no_whole_code_or_id_is_logged_even_in_a_traceback(key, logged):
    error = (ValueError, ValueError(key), None)
    record = logging.makeLogRecord({"msg": "Damage at %s", "args": (key,), "exc_info": error})

    assert ShortenSecrets().format(record) == f"Damage at {logged}\nValueError: {logged}"
