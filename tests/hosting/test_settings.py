import re
import runpy
import stat

import pytest
from django.core.management import CommandError

from golfsite import environment, folders
from golfsite.errors import SetupError
from golfsite.server import preflight
from tests.hosting.commands import golf, golf_in_process, refusal
from tests.support.site import ROOT, SECRET_KEY


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("REDIS_URL", "localhost:6379"),
        ("REDIS_URL", "redis://127.0.0.1:port"),
        ("REDIS_URL", "redis://127.0.0.1/games"),
        ("REDIS_URL", "redis://127.0.0.1:1,127.0.0.1:2"),
        ("REDIS_URL", "redis://one,two"),
        ("REDIS_URL", "redis://127.0.0.1:1 http://127.0.0.1:2"),
        ("GOLF_ALLOWED_HOSTS", "https://golf.example.org"),
        ("GOLF_ALLOWED_HOSTS", "golf.example.org:8000"),
        ("GOLF_PUBLIC_URL", "golf.example.org"),
        ("GOLF_PUBLIC_URL", "https://golf.example.org/games/"),
        ("GOLF_RATE_LIMITS", "maybe"),
        ("GOLF_REDIS_CHECKS", "maybe"),
        ("GOLF_SOLVER_PROCESSES", "0"),
        ("GOLF_TRUSTED_PROXIES", "nginx"),
        ("GOLF_METRICS_ADDRESS", "yes"),
        ("GOLF_LOG_LEVEL", "loud"),
    ],
)
def test_a_wrong_setting_is_named(name, value, monkeypatch):
    monkeypatch.setenv(name, value)
    with pytest.raises(SetupError, match=name):
        runpy.run_path(ROOT / "golfsite/settings.py")


@pytest.mark.parametrize("option", [("--port", "70000"), ("--workers", "0"), ("--port", "x")])
def test_a_wrong_option_is_named(option, tmp_path):
    with pytest.raises(CommandError, match=option[0]):
        golf_in_process("serve", *option, data=tmp_path)


@pytest.mark.parametrize(
    ("value", "urls"),
    [
        ("", []),
        ("redis://a:1,rediss://b:2/0", ["redis://a:1", "rediss://b:2/0"]),
        (" redis://a , redis://[::1]:2\nredis://a,", ["redis://a", "redis://[::1]:2"]),
        ("redis://:pass,word@a redis://b", ["redis://:pass,word@a", "redis://b"]),
        ("unix:///my files/a,b.sock", ["unix:///my files/a,b.sock"]),
    ],
)
def test_several_redis_urls_may_be_listed(value, urls, monkeypatch):
    monkeypatch.setenv("REDIS_URL", value)
    assert environment.redis_urls("REDIS_URL") == urls


@pytest.mark.parametrize(
    ("variables", "folder", "is_automatic"),
    [
        ({}, "/data/backups", True),
        ({"GOLF_BACKUP_DIR": "/disk/golf"}, "/disk/golf", True),
        ({"GOLF_BACKUP_DIR": "Off"}, "/data/backups", False),
        ({"REDIS_URL": "redis://127.0.0.1"}, "/data/backups", False),
    ],
)
def test_a_private_redis_is_backed_up_unless_that_is_turned_off(
    variables, folder, is_automatic, monkeypatch
):
    for name, value in {"GOLF_DATA_DIR": "/data", **variables}.items():
        monkeypatch.setenv(name, value)
    found = runpy.run_path(ROOT / "golfsite/settings.py")
    assert (str(found["GOLF_BACKUP_DIR"]), found["GOLF_AUTOMATIC_BACKUPS"]) == (
        folder,
        is_automatic,
    )


def test_risky_settings_get_warnings_that_name_them(settings, caplog):
    settings.SECRET_KEY, settings.GOLF_DAILY_SEED = "hunter2", "hunter3"
    settings.GOLF_RATE_LIMITS, settings.GOLF_HTTPS = False, True
    settings.GOLF_TRUSTED_PROXIES = []
    settings.GOLF_EMBEDDED_REDIS, settings.GOLF_BACKUP_DIR = False, ROOT
    preflight.run()
    named = {"GOLF_SECRET_KEY", "GOLF_DAILY_SEED", "GOLF_RATE_LIMITS", "GOLF_PUBLIC_URL"}
    assert {message.split()[0] for message in caplog.messages} == named | {"GOLF_BACKUP_DIR"}
    assert "hunter" not in caplog.text


def test_a_start_logs_those_warnings(site):
    assert re.search(r"WARNING \S+ GOLF_RATE_LIMITS", site.log)


def test_a_wrong_setting_stops_the_start_without_repeating_a_password(tmp_path):
    result = golf("serve", GOLF_DATA_DIR=tmp_path, REDIS_URL="reds://:hunter2@127.0.0.1")
    assert "REDIS_URL" in refusal(result)
    assert "hunter2" not in result.stderr


def test_a_data_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SetupError, match="GOLF_DATA_DIR"):
        golf_in_process("serve", "--port", 0, data=tmp_path / "file" / "data")


@pytest.mark.parametrize(
    "arguments",
    [
        ["--help"],
        ["serve", "--help"],
        ["check"],
        ["collectstatic", "--noinput"],
        ["solve", "--deals", "2"],
    ],
    ids=" ".join,
)
def test_commands_that_serve_nothing_need_no_data_folder(arguments, tmp_path):
    (tmp_path / "file").touch()
    # A cache of its own, because collectstatic rewrites files that other tests are serving.
    result = golf(*arguments, GOLF_DATA_DIR=tmp_path / "file" / "data", GOLF_CACHE_DIR=tmp_path)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("secret", ["", SECRET_KEY], ids=["stored key", "given key"])
def test_the_deployment_check_is_clean_behind_https(secret, tmp_path):
    result = golf(
        *("check", "--deploy", "--fail-level", "WARNING"),
        GOLF_DATA_DIR=tmp_path,
        GOLF_PUBLIC_URL="https://golf.example.org",
        GOLF_SECRET_KEY=secret,
    )
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize(
    ("value", "origin"),
    [
        ("https://Golf.Example.org/", "https://golf.example.org"),
        ("https://golf.example.org:443", "https://golf.example.org"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        ("", None),
    ],
)
def test_the_public_address_is_written_as_browsers_write_an_origin(value, origin, monkeypatch):
    monkeypatch.setenv("GOLF_PUBLIC_URL", value)
    assert environment.origin("GOLF_PUBLIC_URL") == origin


def test_the_secret_key_is_made_once_and_kept_private(tmp_path):
    first = folders.stored_secret(tmp_path / "one")
    assert folders.stored_secret(tmp_path / "one") == first
    assert folders.stored_secret(tmp_path / "two") != first
    assert stat.S_IMODE((tmp_path / "one" / "secret-key").stat().st_mode) == 0o600


def test_a_damaged_secret_key_is_not_silently_replaced(tmp_path):
    (tmp_path / "secret-key").write_text("")
    with pytest.raises(SetupError, match="damaged"):
        folders.stored_secret(tmp_path)
