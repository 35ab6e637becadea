import re
import stat

import pytest

from golfsite import environment, folders
from golfsite.errors import SetupError
from tests.hosting.commands import golf, refusal
from tests.support.site import SECRET_KEY, Site


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("REDIS_URL", "localhost:6379"),
        ("REDIS_URL", "redis://127.0.0.1:port"),
        ("REDIS_URL", "redis://127.0.0.1/games"),
        ("GOLF_ALLOWED_HOSTS", "https://golf.example.org"),
        ("GOLF_ALLOWED_HOSTS", "golf.example.org:8000"),
        ("GOLF_PUBLIC_URL", "golf.example.org"),
        ("GOLF_PUBLIC_URL", "https://golf.example.org/games/"),
        ("GOLF_RATE_LIMITS", "maybe"),
        ("GOLF_SOLVER_PROCESSES", "0"),
        ("GOLF_TRUSTED_PROXIES", "nginx"),
        ("GOLF_METRICS_ADDRESS", "yes"),
        ("GOLF_LOG_LEVEL", "loud"),
    ],
)
def test_a_wrong_setting_stops_the_start_and_is_named(name, value, tmp_path):
    assert name in refusal(golf("serve", "--port", 0, GOLF_DATA_DIR=tmp_path, **{name: value}))


@pytest.mark.parametrize("option", [("--port", "70000"), ("--workers", "0"), ("--port", "x")])
def test_a_wrong_option_is_named(option, tmp_path):
    assert option[0] in refusal(golf("serve", *option, GOLF_DATA_DIR=tmp_path))


def test_risky_settings_get_warnings_that_name_them():
    risky = {
        "GOLF_SECRET_KEY": "hunter2",
        "GOLF_DAILY_SEED": "hunter3",
        "GOLF_RATE_LIMITS": "off",
        "GOLF_PUBLIC_URL": "https://golf.example.org",
    }
    with Site(env=risky) as site:
        assert set(re.findall(r"WARNING \S+ (GOLF_\w+)", site.log)) == set(risky)
        assert "hunter" not in site.log


def test_a_wrong_redis_url_is_not_repeated(tmp_path):
    result = golf("serve", GOLF_DATA_DIR=tmp_path, REDIS_URL="reds://:hunter2@127.0.0.1")
    assert "hunter2" not in refusal(result)


def test_a_data_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    result = golf("serve", "--port", 0, GOLF_DATA_DIR=tmp_path / "file" / "data")
    assert "GOLF_DATA_DIR" in refusal(result)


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
    result = golf(*arguments, GOLF_DATA_DIR=tmp_path / "file" / "data")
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
