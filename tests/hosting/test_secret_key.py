"""The data knows its secret key, and no start or restore makes its players strangers."""

import re

import pytest

from golfsite import folders, secret_key
from golfsite.errors import SetupError
from golfsite.external.checks import Checks
from tests.hosting.commands import golf_in_process, site_settings
from tests.hosting.old_data import KEY, PLAYED, PLAYER, write_backup

OTHER = "o" * 64


@pytest.fixture
def start(redis_server, tmp_path):
    """The checks of a start, on the machine with this data folder and these settings."""

    def check(folder="data", **settings):
        with site_settings(tmp_path / folder, [redis_server.url], **settings):
            assert Checks([redis_server.url]).run()

    return check


def test_a_missing_key_is_made_anew_only_as_a_change_that_keeps_every_player(
    breakable_site, new_player, monkeypatch
):
    player, data = new_player(breakable_site), breakable_site.data_dir
    breakable_site.kill()
    former = folders.stored_secret(data)
    (data / "secret-key").unlink()
    with pytest.raises(RuntimeError, match="secret-key is missing"):
        breakable_site.start()
    assert not (data / "secret-key").exists()

    monkeypatch.setitem(breakable_site.env, "GOLF_FORMER_SECRET_KEYS", f"{KEY}, {former},")
    breakable_site.start()
    player.come_back()
    assert folders.stored_secret(data) != former


def test_a_second_machine_needs_the_first_ones_key(start, tmp_path):
    start("first")
    with pytest.raises(SetupError, match="secret-key is missing"):
        start("second")
    assert not (tmp_path / "second/secret-key").exists()
    folders.store_secret(tmp_path / "second", OTHER)
    with pytest.raises(SetupError, match="does not hold the secret key"):
        start("second")
    with pytest.raises(SetupError, match="GOLF_SECRET_KEY is not") as refused:
        start("second", SECRET_KEY=OTHER)
    assert OTHER not in str(refused.value)
    start("second", SECRET_KEY=folders.stored_secret(tmp_path / "first"))


def test_a_key_that_a_worker_made_while_redis_was_down_is_taken_back(start, redis_server, tmp_path):
    start(SECRET_KEY=KEY)
    with site_settings(tmp_path, [redis_server.url]):
        checks = Checks([redis_server.url])
        folders.stored_secret(tmp_path)
        with pytest.raises(SetupError, match="secret-key is missing"):
            checks.run()
    assert not (tmp_path / "secret-key").exists()


def test_a_releases_data_has_no_fingerprint_but_still_needs_its_key(start, redis_server, tmp_path):
    redis_server.command("SET", PLAYER, PLAYED)
    with pytest.raises(SetupError, match="secret-key is missing"):
        start()
    folders.store_secret(tmp_path / "data", KEY)
    start()
    with pytest.raises(SetupError, match="GOLF_SECRET_KEY is not"):
        start(SECRET_KEY=OTHER)


def test_after_a_deliberate_change_only_the_new_key_will_do(start):
    start(SECRET_KEY=KEY)
    start(SECRET_KEY=OTHER, SECRET_KEY_FALLBACKS=[KEY])
    start(SECRET_KEY=OTHER)
    with pytest.raises(SetupError):
        start(SECRET_KEY=KEY)


def test_the_host_can_give_up_one_lost_key_as_the_message_says(start):
    start(SECRET_KEY=KEY)
    with pytest.raises(SetupError) as refused:
        start(SECRET_KEY=OTHER)
    lost = re.search(r"GOLF_LOST_SECRET_KEY=(\w+)", str(refused.value))[1]
    start(SECRET_KEY=OTHER, GOLF_LOST_SECRET_KEY=lost)
    with pytest.raises(SetupError):
        start(SECRET_KEY="a third", GOLF_LOST_SECRET_KEY=lost)


def test_a_restore_refuses_another_key_unless_the_backups_is_a_former_one(tmp_path):
    backup = write_backup(tmp_path / "file", [(PLAYER, "string", [PLAYED], None)])
    data = tmp_path / "data"
    with pytest.raises(SetupError, match="GOLF_SECRET_KEY is not"):
        golf_in_process("restore", backup, data=data, SECRET_KEY=OTHER)
    assert not data.exists()
    folders.store_secret(data, OTHER)
    golf_in_process("restore", backup, data=data, SECRET_KEY_FALLBACKS=[KEY])
    assert folders.stored_secret(data) == OTHER


def test_a_backup_knows_a_key_that_it_does_not_hold(start, redis_server, tmp_path):
    start(SECRET_KEY=KEY)
    redis_server.command("SET", PLAYER, PLAYED)
    # Left from before GOLF_SECRET_KEY was set, which this command has not been told.
    folders.store_secret(tmp_path, OTHER)
    golf_in_process("backup", tmp_path / "file", data=tmp_path, urls=[redis_server.url])
    with pytest.raises(SetupError, match=secret_key.fingerprint(KEY)):
        golf_in_process("restore", tmp_path / "file", data=tmp_path / "new")
    golf_in_process("restore", tmp_path / "file", data=tmp_path / "new", SECRET_KEY=KEY)
