import stat

import pytest

from benchmarks.players.connection import command
from benchmarks.players.table import Table, board_of
from golfsite.backup import archive, keys
from tests.hosting.commands import golf, refusal
from tests.support.redis_servers import RedisCluster, RedisServer
from tests.support.site import Site

OWN_SECRET = {"GOLF_SECRET_KEY": ""}


def succeed(*arguments, **variables):
    result = golf(*arguments, **variables)
    assert result.returncode == 0, result.stderr
    return result.stdout + result.stderr


def contents(url):
    with keys.connect(url) as client:
        return {r.key: (r.kind, sorted(r.items), r.expires_at_ms) for r in keys.read_all(client)}


def finish_the_daily(player):
    ordinary = player.table
    board = board_of(player.ask(command("daily", rules="classic")))
    player.table = Table(board)
    while not player.table.is_over:
        player.move()
    player.table = ordinary
    return f"/api/daily/{board['daily']['date']}/classic/"


def test_a_running_site_is_restored_with_its_games_boards_and_cookies(
    own_site, new_player, tmp_path
):
    player = new_player(own_site)
    leaderboard = finish_the_daily(player)
    player.come_back()
    before = player.get("/api/stats/"), player.get(leaderboard)["open"]
    assert before[1][0]["you"]

    succeed("backup", tmp_path, GOLF_DATA_DIR=own_site.data_dir)
    (file,) = tmp_path.glob("golf-*.backup")
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    own_site.close()

    succeed("restore", file, GOLF_DATA_DIR=tmp_path / "new")
    with Site(data_dir=tmp_path / "new", env=OWN_SECRET) as restored:
        player.come_back(restored)
        assert (player.get("/api/stats/"), player.get(leaderboard)["open"]) == before


def test_a_stopped_site_moves_to_a_cluster_and_on_to_one_server(own_site, new_player, tmp_path):
    player = new_player(own_site)
    own_site.stop()
    succeed("backup", tmp_path / "first", GOLF_DATA_DIR=own_site.data_dir)
    data = tmp_path / "data"
    with RedisCluster() as cluster, RedisServer() as single:
        succeed("restore", tmp_path / "first", GOLF_DATA_DIR=data, REDIS_URL=cluster.url)
        with Site(data_dir=data, redis_url=cluster.url, env=OWN_SECRET) as moved:
            player.come_back(moved)
            moved.stop()
        succeed("backup", tmp_path / "second", GOLF_DATA_DIR=data, REDIS_URL=cluster.url)
        succeed("restore", tmp_path / "second", GOLF_DATA_DIR=data, REDIS_URL=single.url)
        with Site(data_dir=data, redis_url=single.url, env=OWN_SECRET) as moved:
            player.come_back(moved)


def test_every_kind_of_value_keeps_its_lifetime_and_other_programs_keys_stay_out(
    redis_server, tmp_path
):
    redis_server.command("SET", "golf:text", b"\xff\x00", "EX", 5000)
    redis_server.command("RPUSH", "golf:list", *range(3000))
    redis_server.command("SADD", "golf:set", "a", "b")
    redis_server.command("HSET", "golf:hash", *range(3000))
    redis_server.command("ZADD", "golf:ranks", 2**52 + 1, "a", 1.5, "b")
    redis_server.command("SET", "another:program", "x")
    succeed("backup", tmp_path / "file", GOLF_DATA_DIR=tmp_path, REDIS_URL=redis_server.url)
    with RedisServer() as target:
        said = succeed("restore", tmp_path / "file", GOLF_DATA_DIR=tmp_path, REDIS_URL=target.url)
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
    result = golf("restore", backup, GOLF_DATA_DIR=tmp_path, REDIS_URL=redis_server.url)
    assert "data here already" in refusal(result)
    assert redis_server.command("GET", "golf:1") == b"mine"
    assert not (tmp_path / "secret-key").exists()


@pytest.mark.parametrize("kept", [0, 10, -3])
def test_a_damaged_backup_is_refused_before_anything_is_written(backup, kept, tmp_path):
    backup.write_bytes(backup.read_bytes()[:kept])
    assert "damaged" in refusal(golf("restore", backup, GOLF_DATA_DIR=tmp_path / "new"))
    assert not (tmp_path / "new").exists()


def test_a_backup_never_replaces_a_file_or_saves_an_empty_folder(backup, tmp_path):
    assert "exists already" in refusal(golf("backup", backup, GOLF_DATA_DIR=tmp_path))
    assert "GOLF_DATA_DIR" in refusal(golf("backup", tmp_path / "b", GOLF_DATA_DIR=tmp_path))
