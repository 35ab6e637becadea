import os
import signal

import pytest

from golfsite import folders
from golfsite.backup import keys
from golfsite.embedded.server import running
from golfsite.errors import SetupError
from golfsite.external.checks import Checks
from tests.hosting.commands import golf_in_process, site_settings
from tests.hosting.old_data import (
    DAY_MS,
    KEY,
    PLAYED,
    PLAYER,
    days_ago,
    write_backup,
    write_data_folder,
)

COUNT = 1200


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def backup(tmp_path):
    records = [(b"golf:%d" % n, "string", [b"x"], None) for n in range(COUNT)]
    return write_backup(tmp_path / "file", [*records, records[0]])


def ask(data, *command):
    with running(data) as server, server.client() as client:
        return client.execute_command(*command)


def test_a_restore_never_writes_over_data(backup, redis_server, data):
    redis_server.command("SET", "golf:1", "mine")
    with pytest.raises(SetupError, match="data here already"):
        golf_in_process("restore", backup, data=data, urls=[redis_server.url])
    assert redis_server.command("GET", "golf:1") == b"mine"

    write_data_folder(data, [("SET", PLAYER, PLAYED)])
    with pytest.raises(SetupError, match=r"data here already.*--replace"):
        golf_in_process("restore", backup, data=data)
    assert ask(data, "GET", PLAYER) == PLAYED
    assert not (data / "secret-key").exists()


@pytest.mark.parametrize("kept", [0, 10, -3])
def test_a_damaged_backup_is_refused_before_anything_is_written(backup, kept, data):
    backup.write_bytes(backup.read_bytes()[:kept])
    with pytest.raises(SetupError, match="damaged"):
        golf_in_process("restore", backup, data=data)
    assert not data.exists()


@pytest.fixture
def interrupt(monkeypatch):
    """`interrupt(action)` calls it once the next restore has written half of its keys."""
    write_all = keys.write_all

    def arrange(action):
        def write_half(client, records):
            monkeypatch.setattr(keys, "write_all", write_all)
            write_all(client, list(records)[: COUNT // 2])
            action()

        monkeypatch.setattr(keys, "write_all", write_half)

    return arrange


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl-C", "SIGTERM"])
def test_an_interrupted_restore_leaves_the_data_folder_as_it_was(number, backup, data, interrupt):
    write_data_folder(data, [("SET", PLAYER, PLAYED)])
    interrupt(lambda: os.kill(os.getpid(), number))
    with pytest.raises(KeyboardInterrupt):
        golf_in_process("restore", "--replace", backup, data=data)
    assert ask(data, "KEYS", "golf:[^s]*") == [PLAYER]
    assert not (data / "secret-key").exists()
    assert not (data / "restoring").exists()


def test_an_interrupted_restore_leaves_another_redis_empty(backup, redis_server, data, interrupt):
    interrupt(lambda: os.kill(os.getpid(), signal.SIGINT))
    with pytest.raises(KeyboardInterrupt):
        golf_in_process("restore", backup, data=data, urls=[redis_server.url])
    assert redis_server.command("DBSIZE") == 0


def test_a_part_that_could_not_be_removed_is_never_served_or_backed_up(
    backup, redis_server, data, interrupt
):
    urls = [redis_server.url]
    interrupt(redis_server.kill)
    with pytest.raises(SetupError, match="Redis failed"):
        golf_in_process("restore", backup, data=data, urls=urls)
    redis_server.start()
    with pytest.raises(SetupError, match="has not finished"):
        Checks(urls).run()
    with pytest.raises(SetupError, match="has not finished"):
        golf_in_process("backup", data=data, urls=urls)

    assert "Restored 1,200 keys" in golf_in_process("restore", backup, data=data, urls=urls)
    with site_settings(data, urls):
        assert Checks(urls).run()


def test_a_redis_that_drops_keys_fails_the_restore(backup, redis_server, data, interrupt):
    interrupt(lambda: None)
    with pytest.raises(SetupError, match="did not keep 600 of the keys"):
        golf_in_process("restore", backup, data=data, urls=[redis_server.url])
    assert redis_server.command("DBSIZE") == 0


def test_the_newest_whole_backup_replaces_a_damaged_folder_which_is_kept(data, caplog):
    log = write_data_folder(data, [("SET", PLAYER, PLAYED)])
    (log / "appendonly.aof.manifest").unlink()
    (data / "secret-key").write_text("damaged")
    (data / "backups").mkdir()
    for name, age in {"older": 3, "good": 2, "cut": 1}.items():
        records = [(b"golf:name", "string", [name.encode()], None)]
        last = write_backup(data / f"backups/{name}.backup", records, made_ms=days_ago(age))
    last.write_bytes(last.read_bytes()[:-3])

    said = golf_in_process("restore", "--newest", data=data)

    assert (ask(data, "GET", "golf:name"), folders.stored_secret(data)) == (b"good", KEY)
    assert "cut.backup" in caplog.text
    (aside,) = data.glob("replaced-*")
    assert str(aside) in said
    assert PLAYED in (aside / "redis/appendonlydir/appendonly.aof.1.incr.aof").read_bytes()
    assert (aside / "secret-key").read_text() == "damaged"


def test_with_no_backup_nothing_is_moved(data):
    log = write_data_folder(data, [])
    with pytest.raises(SetupError, match="GOLF_BACKUP_DIR"):
        golf_in_process("restore", "--newest", data=data)
    assert log.exists()


def test_a_backup_from_401_days_ago_has_the_time_that_remained_then(data, tmp_path):
    made_ms = days_ago(401)
    days_left = {PLAYER: 400, b"golf:{r:a}:round": 2, b"golf:worker:a": 30}
    records = [(key, "string", [b"x"], made_ms + n * DAY_MS) for key, n in days_left.items()]
    backup = write_backup(tmp_path / "file", records, made_ms=made_ms)
    assert "Restored 2 keys" in golf_in_process("restore", backup, data=data)
    with running(data) as server, server.client() as client:
        assert [round(client.pttl(key) / DAY_MS) for key in days_left] == [400, 2, 0]


@pytest.mark.parametrize("release", ["1.0", "1.1, copied today"])
def test_a_releases_data_folder_outlives_two_years_on_a_shelf(release, data):
    stopped_ms = days_ago(730)
    days_left = {PLAYER: 400, b"golf:{r:a}:round": 2, b"golf:transfer:a": 1}
    if release != "1.0":
        days_left[b"golf:worker:a"] = 30
    commands = [("SET", k, "x", "PXAT", stopped_ms + n * DAY_MS) for k, n in days_left.items()]
    log = write_data_folder(data, commands)
    for path in log.iterdir() if release == "1.0" else []:
        os.utime(path, (stopped_ms / 1000,) * 2)
    for _ in range(2):
        with running(data) as server, server.client() as client:
            assert [round(client.pttl(key) / DAY_MS) for key in days_left][:2] == [400, 2]
            assert client.exists("golf:transfer:a", "golf:worker:a") == 0
