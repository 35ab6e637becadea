import itertools
import stat
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest
import redis

from benchmarks.players.connection import command
from benchmarks.players.replay import Replay, board_of
from golfsite import folders
from golfsite.backup import archive, keys
from golfsite.embedded.server import EmbeddedRedis
from golfsite.errors import SetupError
from tests.hosting.commands import golf, golf_in_process
from tests.support.redis_servers import RedisCluster, RedisServer
from tests.support.site import SHARED_SITE_START, Site
from tests.support.waiting import wait_until

OWN_SECRET = {"GOLF_SECRET_KEY": ""}


def succeed(*arguments, **variables):
    result = golf(*arguments, **variables)
    assert result.returncode == 0, result.stderr
    return result.stdout + result.stderr


def contents(url):
    with keys.connect([url]) as client:
        return {r.key: (r.kind, sorted(r.items), r.expires_at_ms) for r in keys.read_all(client)}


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

    succeed("restore", file, GOLF_DATA_DIR=tmp_path / "new")
    restored = Site(data_dir=tmp_path / "new", env=OWN_SECRET, clock=True)
    restored.set_time(SHARED_SITE_START)
    with restored:
        player.come_back(restored)
        after = player.get("/api/stats/"), player.get(leaderboard)["open"], player.get(club)
        assert after == before


def test_a_stopped_site_moves_to_a_cluster_and_on_to_one_server(
    breakable_site, new_player, redis_server, tmp_path
):
    player = new_player(breakable_site)
    breakable_site.stop()
    golf_in_process("backup", tmp_path / "first", data=breakable_site.data_dir)
    data = tmp_path / "data"
    with RedisCluster() as cluster:
        golf_in_process("restore", tmp_path / "first", data=data, urls=[cluster.url])
        with Site(data_dir=data, redis_url=cluster.url, env=OWN_SECRET) as moved:
            player.come_back(moved)
            moved.stop()
        golf_in_process("backup", tmp_path / "second", data=data, urls=[cluster.url])
    golf_in_process("restore", tmp_path / "second", data=data, urls=[redis_server.url])
    with Site(data_dir=data, redis_url=redis_server.url, env=OWN_SECRET) as moved:
        player.come_back(moved)


@pytest.fixture
def private_redis(tmp_path):
    with closing(EmbeddedRedis(tmp_path / "data")) as server:
        server.lock_folder()
        server.start()
        server.wait_until_ready()
        yield server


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
            for name in "abc":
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


def test_damaged_files_are_backed_up_from_memory_while_redis_runs(private_redis, tmp_path, caplog):
    with private_redis.client() as client:
        client.set("golf:a", "1")
    private_redis.aof.manifest.unlink()
    golf_in_process("backup", tmp_path / "file", data=private_redis.data)
    assert saved_values(tmp_path / "file") == {b"golf:a": b"1"}
    assert "Reading the running Redis instead" in caplog.text

    private_redis.process.kill()  # a clean stop may write the manifest again
    private_redis.close()
    with pytest.raises(SetupError, match="manifest is missing"):
        golf_in_process("backup", tmp_path / "empty", data=private_redis.data)
    assert not (tmp_path / "empty").exists()


def test_every_kind_of_value_keeps_its_lifetime_and_other_programs_keys_stay_out(
    redis_server, tmp_path
):
    redis_server.command("SET", "golf:text", b"\xff\x00", "EX", 5000)
    redis_server.command("RPUSH", "golf:list", *range(3000))
    redis_server.command("SADD", "golf:set", "a", "b")
    redis_server.command("HSET", "golf:hash", *range(3000))
    redis_server.command("ZADD", "golf:ranks", 2**52 + 1, "a", 1.5, "b")
    redis_server.command("SET", "another:program", "x")
    golf_in_process("backup", tmp_path / "file", data=tmp_path, urls=[redis_server.url])
    with RedisServer() as target:
        said = golf_in_process("restore", tmp_path / "file", data=tmp_path, urls=[target.url])
        assert "Restored 5 keys" in said
        assert "GOLF_SECRET_KEY" in said
        assert contents(target.url) == contents(redis_server.url)
        assert 0 < target.command("TTL", "golf:text") <= 5000
        assert target.command("ZSCORE", "golf:ranks", "a") == 2**52 + 1
        assert target.command("LINDEX", "golf:list", 2500) == b"2500"
        assert target.command("DBSIZE") == 5


@pytest.fixture
def backup(tmp_path):
    path = tmp_path / "file"
    records = [archive.Record(b"golf:%d" % n, "string", [b"x"], None) for n in range(2000)]
    archive.write(path, archive.Header(archive.FORMAT, "s" * 64), records)
    return path


def test_a_restore_never_writes_over_data(backup, redis_server, tmp_path):
    redis_server.command("SET", "golf:1", "mine")
    with pytest.raises(SetupError, match="data here already"):
        golf_in_process("restore", backup, data=tmp_path, urls=[redis_server.url])
    assert redis_server.command("GET", "golf:1") == b"mine"
    assert not (tmp_path / "secret-key").exists()


@pytest.mark.parametrize("kept", [0, 10, -3])
def test_a_damaged_backup_is_refused_before_anything_is_written(backup, kept, tmp_path):
    backup.write_bytes(backup.read_bytes()[:kept])
    with pytest.raises(SetupError, match="damaged"):
        golf_in_process("restore", backup, data=tmp_path / "new")
    assert not (tmp_path / "new").exists()


def test_a_backup_never_replaces_a_file_or_saves_an_empty_folder(backup, tmp_path):
    with pytest.raises(SetupError, match="exists already"):
        golf_in_process("backup", backup, data=tmp_path)
    with pytest.raises(SetupError, match="GOLF_DATA_DIR"):
        golf_in_process("backup", tmp_path / "b", data=tmp_path)
