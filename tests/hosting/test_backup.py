import itertools
import stat
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
import redis

from benchmarks.players.connection import command
from benchmarks.players.replay import Replay, board_of
from golfsite import folders, site_data
from golfsite.backup import archive, keys
from golfsite.embedded import rewrite
from golfsite.errors import SetupError
from golfsite.external.nodes import connect
from tests.hosting.commands import golf, golf_in_process
from tests.support.redis_servers import RedisServer
from tests.support.site import SHARED_SITE_START, Site
from tests.support.waiting import wait_until

OWN_SECRET = {"GOLF_SECRET_KEY": ""}


def succeed(*arguments, **variables):
    result = golf(*arguments, **variables)
    assert result.returncode == 0, result.stderr
    return result.stdout + result.stderr


def finish_the_daily(player):
    ordinary = player.replay
    board = board_of(player.ask(command("daily", rules="classic")))
    player.replay = Replay(board)
    while not player.replay.is_over:
        player.move()
    player.replay = ordinary
    return f"/api/daily/{board['daily']['date']}/classic/"


def test_a_running_site_is_restored_with_its_games_boards_and_cookies(site, new_player, tmp_path):
    player = new_player(site)
    leaderboard = finish_the_daily(player)
    club = f"/api/club/{player.ask(command('club', name='Family'))['club']}/"
    player.come_back()
    before = player.get("/api/stats/"), player.get(leaderboard)["open"], player.get(club)
    assert before[1][0]["you"]

    # The shared site has its key from the environment; this stands for one that it stored.
    folders.store_secret(site.data_dir, site.env["GOLF_SECRET_KEY"])
    succeed("backup", tmp_path, GOLF_DATA_DIR=site.data_dir)
    (file,) = tmp_path.glob("golf-*.backup")
    assert stat.S_IMODE(file.stat().st_mode) == 0o600

    golf_in_process("restore", file, data=tmp_path / "new")
    restored = Site(data_dir=tmp_path / "new", env=OWN_SECRET, clock=True)
    restored.set_time(SHARED_SITE_START)
    with restored:
        player.come_back(restored)
        after = player.get("/api/stats/"), player.get(leaderboard)["open"], player.get(club)
        assert after == before


@pytest.fixture
def empty_cluster(redis_cluster):
    def empty():
        for node in redis_cluster.nodes:
            node.command("FLUSHALL")

    empty()
    yield redis_cluster
    empty()


def test_a_site_moves_to_a_cluster_and_on_to_one_server(
    breakable_site, new_player, empty_cluster, redis_server, tmp_path
):
    player, data, urls = new_player(breakable_site), tmp_path / "data", [empty_cluster.url]
    golf_in_process("backup", tmp_path / "first", data=breakable_site.data_dir)
    golf_in_process("restore", tmp_path / "first", data=data, urls=urls)
    with Site(data_dir=data, redis_url=empty_cluster.url, env=OWN_SECRET) as moved:
        player.come_back(moved)
    golf_in_process("backup", tmp_path / "second", data=data, urls=urls)
    golf_in_process("restore", tmp_path / "second", data=data, urls=[redis_server.url])
    assert contents(redis_server.url) == contents(empty_cluster.url)


def saved_values(path):
    return {record.key: record.items[0] for record in archive.records(path)}


def test_a_backup_is_of_one_instant_through_writes_and_rewrites(private_redis, tmp_path):
    done = threading.Event()

    def keep_writing(client):
        for number in itertools.count():
            client.mset({f"golf:{key}": number for key in range(2000)})
            with suppress(redis.ResponseError):
                client.bgrewriteaof()
            if done.wait(0.01):
                return

    with private_redis.client() as client, ThreadPoolExecutor() as pool:
        writer = pool.submit(keep_writing, client)
        try:
            wait_until(client.dbsize, "the first write")
            for name in "ab":
                confirmed = int(client.get("golf:0"))
                golf_in_process("backup", tmp_path / name, data=private_redis.data)
                values = saved_values(tmp_path / name)
                (number,) = set(values.values())
                assert (len(values), int(number) >= confirmed) == (2000, True)
        finally:
            done.set()
        writer.result()


def test_a_backup_changes_nothing_in_the_data_folder_even_a_torn_log(private_redis, tmp_path):
    with private_redis.client() as client:
        client.set("golf:a", "1")
    private_redis.close()
    with private_redis.aof.listed()[-1].open("ab") as log:
        log.write(b"*3\r\n$3\r\nSE")

    def times():
        return {path: path.stat().st_mtime_ns for path in private_redis.data.rglob("*")}

    before = times()
    golf_in_process("backup", tmp_path / "file", data=private_redis.data)
    assert saved_values(tmp_path / "file") == {b"golf:a": b"1"}
    assert times() == before


def test_a_backup_has_what_a_running_redis_knows_whatever_its_log_has_lost(private_redis, tmp_path):
    with private_redis.client() as client:
        client.set("golf:a", "1")
        private_redis.aof.listed()[-1].write_bytes(b"")
        client.set("golf:b", "2")
    golf_in_process("backup", tmp_path / "file", data=private_redis.data)
    assert saved_values(tmp_path / "file") == {b"golf:a": b"1", b"golf:b": b"2"}

    private_redis.close()
    private_redis.aof.manifest.unlink()
    with pytest.raises(SetupError, match=f"{private_redis.aof.manifest} is missing"):
        golf_in_process("backup", tmp_path / "empty", data=private_redis.data)
    assert not (tmp_path / "empty").exists()


def test_a_redis_with_no_room_for_a_rewrite_is_read_key_by_key(
    private_redis, tmp_path, monkeypatch, caplog
):
    monkeypatch.setattr(rewrite, "SPARE_BYTES", 2**60)
    with private_redis.client() as client:
        client.set("golf:a", "1")
    golf_in_process("backup", tmp_path / "file", data=private_redis.data)
    assert saved_values(tmp_path / "file") == {b"golf:a": b"1"}
    assert "key by key" in caplog.text


@pytest.mark.parametrize("is_private", [True, False], ids=["private", "REDIS_URL"])
def test_every_kind_of_value_keeps_its_lifetime_and_other_programs_keys_stay_out(
    is_private, private_redis, redis_server, tmp_path
):
    url = private_redis.url if is_private else redis_server.url
    with connect(url) as source:
        source.set("golf:text", b"\xff\x00", ex=5000)
        source.rpush("golf:list", *range(3000))
        source.sadd("golf:set", "a", "b")
        source.hset("golf:hash", items=list(range(3000)))
        source.zadd("golf:ranks", {"a": 2**52 + 1, "b": 1.5, "c": "inf"})
        source.set("another:program", "x")
    urls = [] if is_private else [url]
    said = golf_in_process("backup", tmp_path / "file", data=private_redis.data, urls=urls)
    assert "Saved 5 keys" in said
    with RedisServer() as target:
        said = golf_in_process("restore", tmp_path / "file", data=tmp_path, urls=[target.url])
        assert "Restored 5 keys" in said
        assert "GOLF_SECRET_KEY" in said
        assert contents(target.url) == contents(url)
        assert 4900 < target.command("TTL", "golf:text") <= 5001
        assert target.command("ZSCORE", "golf:ranks", "a") == 2**52 + 1
        assert target.command("LINDEX", "golf:list", 2500) == b"2500"
        assert target.command("DBSIZE") == 5


def contents(url):
    with site_data.connect([url]) as client:
        return {r.key: (r.kind, sorted(r.items)) for r in keys.read_all(client)}


def test_a_backup_never_replaces_a_file_or_saves_an_empty_site(redis_server, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SetupError, match="exists already"):
        golf_in_process("backup", tmp_path / "file", data=tmp_path)
    with pytest.raises(SetupError, match="GOLF_DATA_DIR"):
        golf_in_process("backup", tmp_path / "b", data=tmp_path)
    redis_server.command("SET", "another:program", "x")
    with pytest.raises(SetupError, match="nothing to back up"):
        golf_in_process("backup", tmp_path / "b", data=tmp_path, urls=[redis_server.url])
    assert not (tmp_path / "b").exists()


def test_a_backup_goes_to_the_backup_folder_unless_told_otherwise(private_redis):
    with private_redis.client() as client:
        client.set("golf:a", "1")
    golf_in_process("backup", data=private_redis.data)
    (file,) = private_redis.data.glob("backups/*")
    assert saved_values(file) == {b"golf:a": b"1"}


def test_a_file_that_does_not_read_back_is_not_kept(tmp_path):
    unreadable = archive.Record(b"golf:a", "stream", [], None)
    with pytest.raises(SetupError, match="damaged"):
        archive.write(tmp_path / "file", archive.Header(archive.FORMAT), [unreadable])
    assert list(tmp_path.iterdir()) == []
